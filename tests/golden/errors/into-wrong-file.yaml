args: drift --for argocd --into a.yaml
files:
  a.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: a.yaml: --into needs a file with one Application or ApplicationSet, not 0
exit_code: 2
