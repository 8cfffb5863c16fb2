stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: "{{ .Release.Namespace }}"}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stderr: |
  fix-webhooks: error: <stdin>:8: ValidatingWebhookConfiguration/guard: the Service's name is an unrendered template ({{ ... }})
exit_code: 1
