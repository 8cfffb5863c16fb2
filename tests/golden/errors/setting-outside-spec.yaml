args: --config c.yaml
files:
  c.yaml: |
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    files: [a.yaml]
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: c.yaml:4: unknown key files; the settings of a FixWebhooks go under spec
exit_code: 2
