args: drift --for flux --into a.yaml
files:
  a.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: guard
      namespace: guard
    spec:
      interval: 10m
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
  spec:
    template:
      spec:
        containers:
        - args: [patch, --webhook-name=guard, --patch-mutating=false, --patch-failure-policy=Fail]
written:
  a.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: guard
      namespace: guard
    spec:
      interval: 10m
      driftDetection:
        ignore:
          # failurePolicy: written by kube-webhook-certgen
          - target:
              group: 'admissionregistration\.k8s\.io'
              kind: ValidatingWebhookConfiguration
              name: guard
            paths:
              - /webhooks/0/failurePolicy
stderr: |
  fix-webhooks: changed: a.yaml: added 1 ignored field
  fix-webhooks: warning: a.yaml: the rules take effect once spec.driftDetection.mode is enabled
exit_code: 0
