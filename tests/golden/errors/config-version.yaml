args: --config c.yaml
files:
  c.yaml: |
    apiVersion: fix-webhooks.fn/v2
    kind: FixWebhooks
    metadata: {name: fix}

stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: c.yaml:1: the config's apiVersion must be fix-webhooks.fn/v1alpha1
exit_code: 2
