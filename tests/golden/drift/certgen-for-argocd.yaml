args: drift --for argocd
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    clientConfig:
      caBundle: ""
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
stdout: |
  spec:
    ignoreDifferences:
      # caBundle, failurePolicy: written by kube-webhook-certgen
      - group: admissionregistration.k8s.io
        kind: ValidatingWebhookConfiguration
        name: guard
        jqPathExpressions:
          - '.webhooks[]? | select(.name == "a.example.com") | .clientConfig.caBundle'
          - '.webhooks[]? | select(.name == "a.example.com") | .failurePolicy'
exit_code: 0
