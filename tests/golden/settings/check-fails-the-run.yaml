stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: admissionregistration.k8s.io/v1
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
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {check: true, selfExclusion: never}
stdout: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: admissionregistration.k8s.io/v1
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
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {check: true, selfExclusion: never}
  results:
    - message: "webhook a.example.com fails closed on CREATE of pods, which its backend guard/guard needs to start"
      severity: error
      resourceRef:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        name: guard
      field:
        path: "webhooks[0]"
      tags:
        rule: self-deadlock
        webhook: a.example.com
        why: "Once its pods are down they cannot come back, and all that it intercepts stays blocked."
        remedy: "Exclude the backend's namespace, as fix-webhooks does, or spare its pods by label."
        cured: "false"
        line: "9"
stderr: |
  fix-webhooks: error: <stdin>:9: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed on CREATE of pods, which its backend guard/guard needs to start [self-deadlock]
exit_code: 1
