args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      fix-webhooks.fn/self-exclusion: a.example.com=old
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    namespaceSelector:
      matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, old]}
    clientConfig:
      service: {name: guard, namespace: new}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -3,13 +3,13 @@
   metadata:
     name: guard
     annotations:
  -    fix-webhooks.fn/self-exclusion: a.example.com=old
  +    fix-webhooks.fn/self-exclusion: "a.example.com=new"
   webhooks:
   - name: a.example.com
     failurePolicy: Ignore
     namespaceSelector:
       matchExpressions:
  -    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, old]}
  +    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, new]}
     clientConfig:
       service: {name: guard, namespace: new}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stderr: |
  fix-webhooks: changed: <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com: its Service moved to new, so that is excluded in place of old
exit_code: 0
