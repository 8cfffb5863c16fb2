stdin: |
  ```yaml
  kind: ConfigMap
  ```
stderr: |
  fix-webhooks: error: <stdin>:1: invalid YAML: an unquoted value starts with a reserved character, such as @, ` or %
exit_code: 1
