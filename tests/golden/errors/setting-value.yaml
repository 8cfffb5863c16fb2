args: --set onConflict=newest
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --set: setting onConflict must be 'error', 'first' or 'last'
exit_code: 2
