args: --config c.yaml
files:
  c.yaml: |
    kind: Other
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: c.yaml:1: the config's kind must be FixWebhooks or ConfigMap
exit_code: 2
