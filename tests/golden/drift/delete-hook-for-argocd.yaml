args: drift --for argocd
stdin: |
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: post-delete
stdout: |
  # no rules, but read the warnings
stderr: |
  fix-webhooks: warning: <stdin>:1: Job/guard: is a delete hook, so Argo CD adds a finalizer to this Application. A parent Application needs the finalizer rule: run `fix-webhooks drift --for argocd` on the parent's manifests, or use --for argocd-cm
  fix-webhooks: no rules, but read the warnings
exit_code: 0
