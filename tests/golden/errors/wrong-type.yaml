stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    namespaceSelector: [a]
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stderr: |
  fix-webhooks: error: <stdin>:7: ValidatingWebhookConfiguration/guard: webhooks[0].namespaceSelector must be a mapping, not a list
exit_code: 1
