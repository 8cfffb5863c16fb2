args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: w
    annotations:
      cert-manager.io/inject-ca-from: a/cert-a
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: other, namespace: sys}
    rules:
    - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: w
    annotations:
      cert-manager.io/inject-ca-from: b/cert-b
  webhooks:
  - name: b.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: svc, namespace: sys}
    rules:
    - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}
stdout: |
  error [duplicate] <stdin>:17: ValidatingWebhookConfiguration/w: has 2 copies: <stdin>:1 (plain), <stdin>:17 (plain)
      Why: Kustomize and Config Sync refuse the pair, and Argo CD keeps the last copy, which can be the wrong one.
      Remedy: Run fix-webhooks. Where it keeps both copies, rename or remove one.
      fix-webhooks does not cure this.

  warning [name-collision] <stdin>:17: ValidatingWebhookConfiguration/w: shares no webhook or Service with the copy at <stdin>:1
      Why: In one cluster, each apply replaces the other's webhooks, and an injector gives both its own CA.
      Remedy: Rename one of them.
      fix-webhooks does not cure this.

  errors: 1, warnings: 1, info: 0; saw 2 webhooks in 1 file
exit_code: 1
