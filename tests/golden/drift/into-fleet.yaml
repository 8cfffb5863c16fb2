args: drift --for fleet --into a.yaml
files:
  a.yaml: |
    # only a comment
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
    # only a comment
    diff:
      comparePatches:
        # failurePolicy: written by kube-webhook-certgen
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          name: guard
          jsonPointers:
            - /webhooks/0/failurePolicy
stderr: |
  fix-webhooks: changed: a.yaml: added 1 ignored field
exit_code: 0
