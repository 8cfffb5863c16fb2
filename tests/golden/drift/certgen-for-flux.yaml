args: drift --for flux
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
    driftDetection:
      ignore:
        # caBundle, failurePolicy: written by kube-webhook-certgen
        - target:
            group: 'admissionregistration\.k8s\.io'
            kind: ValidatingWebhookConfiguration
            name: guard
          paths:
            - /webhooks/0/clientConfig/caBundle
            - /webhooks/0/failurePolicy
exit_code: 0
