args: drift --for argocd --into a.yaml
files:
  a.yaml: |
    # ours
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: guard
      namespace: guard
    spec:
      ignoreDifferences:
      - kind: Deployment  # the HPA
        jsonPointers: [/spec/replicas]
      project: default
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
    # ours
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: guard
      namespace: guard
    spec:
      ignoreDifferences:
      - kind: Deployment  # the HPA
        jsonPointers: [/spec/replicas]
      # failurePolicy: written by kube-webhook-certgen
      - group: admissionregistration.k8s.io
        kind: ValidatingWebhookConfiguration
        name: guard
        jqPathExpressions:
          - '.webhooks[]? | select(.name == "a.example.com") | .failurePolicy'
      project: default
stderr: |
  fix-webhooks: changed: a.yaml: added 1 ignored field
exit_code: 0
