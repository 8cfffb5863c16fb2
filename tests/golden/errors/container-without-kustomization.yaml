args: --diff
env: {STRUCTURED_RESULTS: 'true'}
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
  fix-webhooks: error: a.yaml:6: ValidatingWebhookConfiguration/guard: cannot tell in which namespace webhook a.example.com will run: the container cannot see the kustomization; mount its folder at /work
exit_code: 1
