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
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      helm.sh/hook: pre-upgrade
      helm.sh/hook-delete-policy: hook-succeeded
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stdout: |
  error [duplicate] <stdin>:14: ValidatingWebhookConfiguration/guard: has 2 copies: <stdin>:1 (plain), <stdin>:14 (pre-upgrade hook, deleted on success)
      Why: Kustomize and Config Sync refuse the pair, and Argo CD keeps the last copy, which can be the wrong one.
      Remedy: Run fix-webhooks. Where it keeps both copies, rename or remove one.
      fix-webhooks cures this.

  error [duplicate] <stdin>:37: ConfigMap/guard: has 2 copies: <stdin>:30 (plain), <stdin>:37 (plain)
      Why: Kustomize and Config Sync refuse the pair, and Argo CD keeps the last copy, which can be the wrong one.
      Remedy: Run fix-webhooks. Where it keeps both copies, rename or remove one.
      fix-webhooks does not cure this.

  errors: 2, warnings: 0, info: 0; saw 1 webhook in 1 file
exit_code: 1
