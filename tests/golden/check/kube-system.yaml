args: check --set excludeNamespaces=kube-system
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
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  warning [kube-system] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed on pods in kube-system
      Why: While it is down, DNS and the network cannot be repaired, and it needs both to come back.
      Remedy: Exclude kube-system in its namespaceSelector. For pods, excludeNamespaces does that.
      fix-webhooks cures this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
