args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    timeoutSeconds: "5"
    failurPolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [x.io], apiVersions: [v1], resources: ["*", pods]}]
  ---
  apiVersion: admissionregistration.k8s.io/v1beta1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: old
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  error [invalid] <stdin>:14: ValidatingWebhookConfiguration/guard: webhook a.example.com: rules[0].resources (["*", "pods"]) must not list what a wildcard in it already covers
      Why: The sync fails, and the webhook is not installed or not updated.
      Remedy: Delete the resources that the wildcard covers.
      fix-webhooks does not cure this.

  error [invalid] <stdin>:7: ValidatingWebhookConfiguration/guard: webhook a.example.com: timeoutSeconds ("5") must be an integer
      Why: The sync fails, and the webhook is not installed or not updated.
      Remedy: Take the quotes away.
      fix-webhooks does not cure this.

  error [invalid] <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com: failurPolicy is not a field here, which strict validation (kubectl's default) refuses
      Why: The sync fails, and the webhook is not installed or not updated.
      Remedy: Did you mean failurePolicy? If not, delete it.
      fix-webhooks does not cure this.

  error [invalid] <stdin>:16: ValidatingWebhookConfiguration/old: admissionregistration.k8s.io/v1beta1 is not served since Kubernetes 1.22
      Why: The sync fails, and the webhook is not installed or not updated.
      Remedy: Upgrade the chart, or render it with --api-versions admissionregistration.k8s.io/v1.
      fix-webhooks does not cure this.

  error [unreadable] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com cannot be judged: webhooks[0].timeoutSeconds must be an integer, not a string
      Why: No other rule has looked at it, so it may hide any fault.
      Remedy: Correct the field that is named, or render the template first.
      fix-webhooks does not cure this.

  errors: 5, warnings: 0, info: 0; saw 2 webhooks in 1 file
exit_code: 1
