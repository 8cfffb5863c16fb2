args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    timeoutSeconds: 4
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases]}]
  - name: b.example.com
    failurePolicy: Ignore
    timeoutSeconds: 15
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [nodes]}]
stdout: |
  warning [long-timeout] <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com waits up to 4 s on the cluster's own leases
      Why: Even with failurePolicy: Ignore, a backend that hangs makes the control plane's own requests time out.
      Remedy: Lower timeoutSeconds to 15, or to 3 if it intercepts kube-system's Leases.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 2 webhooks in 1 file
exit_code: 0
