args: --set check
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --set needs KEY=VALUE, not check
exit_code: 2
