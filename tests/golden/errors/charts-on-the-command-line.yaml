args: --set helmCharts=a
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --set: setting helmCharts[0] must be a mapping, in the spec of a FixWebhooks config
exit_code: 2
