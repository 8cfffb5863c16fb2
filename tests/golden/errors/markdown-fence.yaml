stdin: |
  ```yaml
  kind: ConfigMap
  ```
stderr: |
  fix-webhooks: error: <stdin>:1: invalid YAML: ` cannot start a value
exit_code: 1
