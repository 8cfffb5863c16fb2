args: --diff
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data: {a: "on"}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data: {a: on}
stderr: |
  fix-webhooks: warning: <stdin>:8: ConfigMap/guard: this copy (plain) differs from <stdin>:1 (plain), so both stay; Kustomize and Config Sync will refuse them until one is renamed or removed
  fix-webhooks: the input has no webhooks
exit_code: 0
