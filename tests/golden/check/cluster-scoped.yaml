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
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [nodes]}]
stdout: |
  warning [cluster-scoped] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed on nodes
      Why: No namespaceSelector spares them, so while it is down, nodes cannot join.
      Remedy: That is what it is there to guard, so keep its backend up, with several replicas that can start without it, or spare the cluster's own users with a match condition.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
