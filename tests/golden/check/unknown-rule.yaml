args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      fix-webhooks.fn/ignore: fail-open-self, kube-sytem
  webhooks: []
stdout: |
  warning [unknown-rule] <stdin>:6: ValidatingWebhookConfiguration/guard: fix-webhooks.fn/ignore: unknown rule kube-sytem; did you mean kube-system?
      Why: The rule that was meant stays on.
      Remedy: Correct the id, or delete it.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 0 webhooks in 1 file
exit_code: 0
