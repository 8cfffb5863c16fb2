args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  info [fail-open-self] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails open on CREATE of pods, which its backend guard/guard needs to start
      Why: Its pods may start late, and changing the policy to Fail would make it a deadlock.
      Remedy: None is needed. selfExclusion: always excludes its namespace.
      fix-webhooks does not cure this.

  errors: 0, warnings: 0, info: 1; saw 1 webhook in 1 file
exit_code: 0
