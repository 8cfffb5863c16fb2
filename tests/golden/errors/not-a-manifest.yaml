stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  ---
  something went wrong
stderr: |
  fix-webhooks: error: <stdin>:6: this document is a string, not a manifest
exit_code: 1
