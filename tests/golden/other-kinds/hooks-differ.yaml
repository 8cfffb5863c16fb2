args: --diff
stdin: |
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: pre-upgrade
  spec: {task: migrate}
  ---
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: post-delete
  spec: {task: clean}
stderr: |
  fix-webhooks: warning: <stdin>:10: Job/guard: this copy (post-delete hook) differs from <stdin>:1 (pre-upgrade hook), so both stay; Kustomize and Config Sync will refuse them until one is renamed or removed
  fix-webhooks: the input has no webhooks
exit_code: 0
