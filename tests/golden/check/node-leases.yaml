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
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases]}]
stdout: |
  warning [node-leases] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed on leases in kube-node-lease
      Why: While it is down, every node misses its heartbeat and may be marked not ready.
      Remedy: Exclude kube-node-lease in its namespaceSelector.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
