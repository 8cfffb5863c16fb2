args: --diff
stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - resources: [a.yaml]
    metadata:
      annotations:
        config.kubernetes.io/path: base/kustomization.yaml
  - namespace: prod
    resources: [../base]
    metadata:
      annotations:
        config.kubernetes.io/path: prod/kustomization.yaml
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      annotations:
        config.kubernetes.io/path: base/a.yaml
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -16,8 +16,15 @@
       name: guard
       annotations:
         config.kubernetes.io/path: base/a.yaml
  +      fix-webhooks.fn/self-exclusion: "a.example.com=guard"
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
  +            - guard
stderr: |
  fix-webhooks: changed: base/a.yaml: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: warning: prod/kustomization.yaml: this moves the backend of webhook a.example.com out of the excluded guard; list fix-webhooks under this overlay's transformers
exit_code: 0
