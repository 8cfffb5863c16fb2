args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: "{{ .Release.Name }}", namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  error [unreadable] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com cannot be judged: the Service's name is an unrendered template ({{ ... }})
      Why: No other rule has looked at it, so it may hide any fault.
      Remedy: Correct the field that is named, or render the template first.
      fix-webhooks does not cure this.

  errors: 1, warnings: 0, info: 0; saw 1 webhook in 1 file
exit_code: 1
