args: drift --for argocd-cm --into a.yaml
files:
  a.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: argocd-cm
      namespace: guard
    data:
      resource.customizations.ignoreDifferences.admissionregistration.k8s.io_ValidatingWebhookConfiguration: |
        # ours
        jqPathExpressions:
        - .metadata.labels
      url: x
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
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: argocd-cm
      namespace: guard
    data:
      resource.customizations.ignoreDifferences.admissionregistration.k8s.io_ValidatingWebhookConfiguration: |
        # ours
        jqPathExpressions:
        - .metadata.labels
        # failurePolicy: written by kube-webhook-certgen
        - 'select(.metadata.name == "guard") | .webhooks[]? | select(.name == "a.example.com") | .failurePolicy'
      url: x
stderr: |
  fix-webhooks: changed: a.yaml: added 1 ignored field
exit_code: 0
