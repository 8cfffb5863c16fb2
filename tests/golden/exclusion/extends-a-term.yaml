args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    namespaceSelector:
      matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}  # theirs
    clientConfig:
      service: {name: guard, namespace: "no"}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -2,11 +2,13 @@
   kind: ValidatingWebhookConfiguration
   metadata:
     name: guard
  +  annotations:
  +    fix-webhooks.fn/self-exclusion: "a.example.com=no"
   webhooks:
   - name: a.example.com
     namespaceSelector:
       matchExpressions:
  -    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}  # theirs
  +    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, "no"]}  # theirs
     clientConfig:
       service: {name: guard, namespace: "no"}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stderr: |
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace no, because it fails closed on CREATE of pods, which its backend no/guard needs to start; it no longer checks CREATE of pods there
exit_code: 0
