stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks: none
stderr: |
  fix-webhooks: error: <stdin>:5: ValidatingWebhookConfiguration/guard: webhooks must be a list, not a string
exit_code: 1
