args: --diff
stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      annotations:
        helm.sh/hook: post-install
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  functionConfig:
    apiVersion: v1
    kind: ConfigMap
    data: {promoteHooks: true, excludeNamespaces: 123}
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -6,12 +6,20 @@
     metadata:
       name: guard
       annotations:
  -      helm.sh/hook: post-install
  +      fix-webhooks.fn/self-exclusion: "a.example.com=guard"
  +      fix-webhooks.fn/excluded-namespaces: "a.example.com=123"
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
  +            - "123"
   functionConfig:
     apiVersion: v1
     kind: ConfigMap
stderr: |
  fix-webhooks: changed: <stdin>:4: ValidatingWebhookConfiguration/guard: made this post-install hook a plain configuration
  fix-webhooks: changed: <stdin>:11: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: changed: <stdin>:11: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace 123, because excludeNamespaces names it; it no longer checks CREATE of pods there
exit_code: 0
