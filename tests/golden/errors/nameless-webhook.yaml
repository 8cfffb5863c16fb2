stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - failurePolicy: Fail
stderr: |
  fix-webhooks: error: <stdin>:6: ValidatingWebhookConfiguration/guard: a webhook needs a name
exit_code: 1
