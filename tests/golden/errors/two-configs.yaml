args: --config c.yaml
files:
  c.yaml: |
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}

    ---
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}

stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: c.yaml: a config file holds one object, not 2
exit_code: 2
