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
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [secrets]}]
stdout: |
  warning [backend-dependency] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed on secrets in its own namespace guard
      Why: While it is down, its certificate cannot be renewed and its leader cannot be elected.
      Remedy: Set selfExclusion to always, or spare those objects with an objectSelector.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
