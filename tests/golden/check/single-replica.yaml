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
  - name: b.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: guard
    namespace: guard
  spec: {selector: {app: guard}, ports: [{port: 443}]}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: guard
    namespace: guard
  spec:
    replicas: 1
    template:
      metadata: {labels: {app: guard}}
stdout: |
  info [single-replica] <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed, and Deployment guard has one replica
      Why: Each restart or node drain blocks all that it intercepts.
      Remedy: Run two replicas or more, with a PodDisruptionBudget.
      fix-webhooks does not cure this.

  errors: 0, warnings: 0, info: 1; saw 2 webhooks in 1 file
exit_code: 0
