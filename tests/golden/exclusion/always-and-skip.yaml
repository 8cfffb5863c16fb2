args: --diff --set selfExclusion=always --set skipWebhooks=b.*,c.*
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
  - name: b.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -2,12 +2,20 @@
   kind: ValidatingWebhookConfiguration
   metadata:
     name: guard
  +  annotations:
  +    fix-webhooks.fn/self-exclusion: "a.example.com=guard"
   webhooks:
   - name: a.example.com
     failurePolicy: Ignore
     clientConfig:
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  +  namespaceSelector:
  +    matchExpressions:
  +      - key: kubernetes.io/metadata.name
  +        operator: NotIn
  +        values:
  +          - guard
   - name: b.example.com
     clientConfig:
       service: {name: guard, namespace: guard}
stderr: |
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because selfExclusion is always; it no longer checks CREATE of widgets there
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
