args: drift --for argocd
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      cert-manager.io/inject-ca-from: guard/cert
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  # nothing to ignore: no known writer changes a field that these manifests declare
stderr: |
  fix-webhooks: nothing to ignore: no known writer changes a field that these manifests declare
exit_code: 0
