stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  ---
  apiVersion: v1
  kind: Secret
  metadata:
    name: guard
    namespace: guard
  data:
    a: "hunter2
stderr: |
  fix-webhooks: error: <stdin>:13: invalid YAML: the text ends in the middle of a value (while scanning a quoted scalar); is it cut short?
exit_code: 1
