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
      caBundle: Cg==
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: filled
    annotations:
      cert-manager.io/inject-ca-from: guard/cert
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  warning [missing-ca] <stdin>:10: ValidatingWebhookConfiguration/guard: webhook a.example.com has no CA, and nothing in the input is known to fill it
      Why: Every call fails its TLS check, so requests are all denied or all admitted unchecked.
      Remedy: Give the chart a CA, or turn on its cert-manager option.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 2 webhooks in 1 file
exit_code: 0
