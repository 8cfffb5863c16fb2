stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      namespace: x
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      failurePolicy: Ignore
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      namespace: x
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      failurePolicy: Ignore
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  results:
    - message: "webhook a.example.com differs from its plain copy at <stdin>:10 in failurePolicy; remove one, or set onConflict to first or last"
      severity: error
      resourceRef:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        name: guard
      field:
        path: "webhooks[0]"
      tags:
        line: "19"
stderr: |
  fix-webhooks: error: <stdin>:19: ValidatingWebhookConfiguration/guard: webhook a.example.com differs from its plain copy at <stdin>:10 in failurePolicy; remove one, or set onConflict to first or last
exit_code: 1
