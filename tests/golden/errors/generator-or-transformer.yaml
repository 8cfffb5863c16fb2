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
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: guard
      namespace: guard
    spec: {selector: {app: guard}, ports: [{port: 443}]}
  kustomization.yaml: |
    namespace: moved
    transformers: [../a]
    generators: [../b]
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
  fix-webhooks: error: a.yaml:6: ValidatingWebhookConfiguration/guard: cannot tell in which namespace webhook a.example.com will run: it is unclear whether the kustomization's namespace applies after this function; list the config's file directly, under a name of its own
exit_code: 1
