args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    matchConditions:
    - {name: typo, expression: object.kind = "LimitRange"}
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://example.com"}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [limitranges]}]
  - name: b.example.com
    matchConditions:
    - {name: guarded, expression: has(object.metadata.labels)}
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://example.com"}
    rules: [{operations: ["*"], apiGroups: [""], apiVersions: [v1], resources: [limitranges]}]
stdout: |
  error [broken-condition] <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com has the match condition typo, which does not parse: unexpected token after expression
      Why: The API server refuses a condition that does not compile. One that fails triggers the failure policy, even while the backend is healthy.
      Remedy: Correct the expression.
      fix-webhooks does not cure this.

  warning [broken-condition] <stdin>:15: ValidatingWebhookConfiguration/guard: webhook b.example.com has the match condition guarded, which can fail on DELETE of limitranges (it reads a field of null); such a request is denied
      Why: The API server refuses a condition that does not compile. One that fails triggers the failure policy, even while the backend is healthy.
      Remedy: Test each field with has(), and each key with `in`, before reading it. object is null on DELETE, oldObject on CREATE, and on CONNECT object has no metadata.
      fix-webhooks does not cure this.

  errors: 1, warnings: 1, info: 0; saw 2 webhooks in 1 file
exit_code: 1
