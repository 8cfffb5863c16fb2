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
    a: b
   c: hunter2
stderr: |
  fix-webhooks: error: <stdin>:14: invalid YAML: did not find expected key while parsing a block mapping from line 7
exit_code: 1
