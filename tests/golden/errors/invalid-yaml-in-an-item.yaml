stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
  - apiVersion: v1
    kind: Secret
    metadata:
      name: guard
      namespace: guard
    data: a: b
stderr: |
  fix-webhooks: error: <stdin>:14: invalid YAML: mapping values are not allowed in this context
exit_code: 1
