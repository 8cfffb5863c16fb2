stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  ---
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
stderr: |
  fix-webhooks: error: <stdin>:6: a ResourceList must be the only document
exit_code: 1
