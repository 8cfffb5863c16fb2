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
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
stdout: |
  info [runtime-rules] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com has no rules here, so they are probably written at run time
      Why: The files do not show all that it intercepts, so a deadlock could go unseen.
      Remedy: Also check the live configuration, with fix-webhooks check --cluster.
      fix-webhooks does not cure this.

  errors: 0, warnings: 0, info: 1; saw 1 webhook in 1 file
exit_code: 0
