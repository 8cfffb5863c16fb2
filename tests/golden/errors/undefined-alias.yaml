stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data: *nowhere
stderr: |
  fix-webhooks: error: <stdin>:6: invalid YAML: an alias (*) has no anchor before it
exit_code: 1
