args: drift --for flux --into a.yaml
files:
  a.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: guard
      namespace: guard
    spec: {prune: true}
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
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: guard
      namespace: guard
    spec: {prune: true, ignore: [{target: {group: 'admissionregistration\.k8s\.io', kind: ValidatingWebhookConfiguration, name: guard}, paths: [/webhooks/0/failurePolicy]}]}
stderr: |
  fix-webhooks: changed: a.yaml: added 1 ignored field
  fix-webhooks: warning: a.yaml: spec.ignore needs kustomize-controller 1.9, and older ones reject the object. A field that is ignored there also stops following git
exit_code: 0
