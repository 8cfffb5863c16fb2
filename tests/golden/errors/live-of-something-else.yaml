args: drift --for flux --live a.yaml
files:
  a.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stderr: |
  fix-webhooks: error: a.yaml: has none of the manifests' endpoints, Secrets or Applications
exit_code: 2
