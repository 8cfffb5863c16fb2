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
      name: p-guard
      namespace: moved
      annotations:
        internal.config.kubernetes.io/previousNames: guard
        internal.config.kubernetes.io/previousNamespaces: guard
    spec: {selector: {app: guard}, ports: [{port: 443}]}
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -5,11 +5,19 @@
     kind: ValidatingWebhookConfiguration
     metadata:
       name: guard
  +    annotations:
  +      fix-webhooks.fn/self-exclusion: "a.example.com=moved"
     webhooks:
     - name: a.example.com
       clientConfig:
         service: {name: guard, namespace: guard}
       rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  +    namespaceSelector:
  +      matchExpressions:
  +        - key: kubernetes.io/metadata.name
  +          operator: NotIn
  +          values:
  +            - moved
   - apiVersion: v1
     kind: Service
     metadata:
stderr: |
  fix-webhooks: changed: <stdin>:9: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace moved, because it fails closed on CREATE of pods, which its backend moved/p-guard needs to start; it no longer checks CREATE of pods there
exit_code: 0
