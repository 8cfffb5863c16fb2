args: --diff
files:
  a.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  kustomization.yaml: |
    namespace: moved
    resources: [service.yaml]
    generators: [f.yaml]
stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {files: [a.yaml]}
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {files: [a.yaml]}
stderr: |
  fix-webhooks: error: a.yaml:6: ValidatingWebhookConfiguration/guard: cannot tell in which namespace webhook a.example.com will run: the kustomization moves its Service to moved only if that is in the build; list the Service's file under files too
exit_code: 1
