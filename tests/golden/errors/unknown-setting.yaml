stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec:
      selfExclusions: never
stdout: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec:
      selfExclusions: never
  results:
    - message: "unknown setting selfExclusions; did you mean selfExclusion?"
      severity: error
      tags:
        line: "10"
stderr: |
  fix-webhooks: error: <stdin>:10: unknown setting selfExclusions; did you mean selfExclusion?
exit_code: 2
