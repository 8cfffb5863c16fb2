args: a.yaml b.yaml
files:
  a.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
  b.yaml: ''
stderr: |
  fix-webhooks: error: b.yaml: there are no manifests; did the step before this one fail?
exit_code: 1
