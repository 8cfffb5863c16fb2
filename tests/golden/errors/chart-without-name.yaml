args: --config c.yaml
files:
  c.yaml: |
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {helmCharts: [{version: 1.0}]}
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: c.yaml:4: setting helmCharts[0].name is required
exit_code: 2
