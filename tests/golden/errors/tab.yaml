stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  ---
  a:
  	b: c
stderr: |
  fix-webhooks: error: <stdin>:8: invalid YAML: a tab is used for indentation
exit_code: 1
