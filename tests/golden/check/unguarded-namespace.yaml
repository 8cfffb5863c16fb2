args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    matchConditions: [{name: a, expression: request.namespace != "x"}]
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: b.example.com
    matchConditions: [{name: a, expression: has(request.namespace) && request.namespace != "x"}]
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  warning [unguarded-namespace] <stdin>:7: ValidatingWebhookConfiguration/guard: webhook a.example.com reads request.namespace unguarded, so cluster-scoped requests are denied
      Why: Those requests have no such field, so the condition fails and the failure policy applies.
      Remedy: Test has(request.namespace) first.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 2 webhooks in 1 file
exit_code: 0
