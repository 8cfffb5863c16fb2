args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    namespaceSelector:
      matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard]}
      matchLabels: {kubernetes.io/metadata.name: guard}
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  warning [empty-selector] <stdin>:7: ValidatingWebhookConfiguration/guard: webhook a.example.com has a namespaceSelector that matches nothing
      Why: The webhook looks installed, but the requests it was meant for pass unchecked.
      Remedy: Remove the term that is wrong.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
