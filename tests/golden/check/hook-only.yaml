args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      helm.sh/hook: post-install
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  warning [hook-only] <stdin>:1: ValidatingWebhookConfiguration/guard: exists only as a post-install hook
      Why: Helm and Argo CD do not watch or prune hooks, so it can outlive its backend; other tools apply it with no ordering.
      Remedy: Set promoteHooks for a post-install hook. Otherwise delete it when you uninstall.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
