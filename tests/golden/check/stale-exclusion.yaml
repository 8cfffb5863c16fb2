args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      fix-webhooks.fn/self-exclusion: a.example.com=old
  webhooks:
  - name: a.example.com
    namespaceSelector:
      matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [old]}
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  warning [stale-exclusion] <stdin>:9: ValidatingWebhookConfiguration/guard: webhook a.example.com excludes old, but its backend has moved to guard
      Why: What was excluded goes unchecked for no reason, and the backend is not spared.
      Remedy: Run fix-webhooks again, as a transformer of the outermost overlay.
      fix-webhooks cures this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
