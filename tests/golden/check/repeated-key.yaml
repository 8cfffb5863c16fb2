args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    sideEffects: None
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  error [repeated-key] <stdin>:7: ValidatingWebhookConfiguration/guard: webhooks[0].sideEffects is written twice, with the same value
      Why: Kustomize refuses the file, and other tools silently take one of the values.
      Remedy: Run fix-webhooks if the values are equal; otherwise delete the wrong one.
      fix-webhooks cures this.

  errors: 1, warnings: 0, info: 0; saw 1 webhook in 1 file
exit_code: 1
