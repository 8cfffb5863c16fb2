args: --diff
stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - apiVersion: v1
    kind: Service
    metadata:
      name: guard
      namespace: a
      annotations:
        internal.config.kubernetes.io/previousNames: guard
        internal.config.kubernetes.io/previousNamespaces: guard
    spec: {selector: {app: guard}, ports: [{port: 443}]}
  - apiVersion: v1
    kind: Service
    metadata:
      name: guard
      namespace: b
      annotations:
        internal.config.kubernetes.io/previousNames: guard
        internal.config.kubernetes.io/previousNamespaces: guard
    spec: {selector: {app: guard}, ports: [{port: 443}]}
stderr: |
  fix-webhooks: error: <stdin>:4: ValidatingWebhookConfiguration/guard: several Services in this build were once guard/guard, so the backend is unclear; give each copy of the base its own namePrefix
exit_code: 1
