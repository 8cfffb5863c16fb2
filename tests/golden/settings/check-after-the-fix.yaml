args: --diff --set check=true
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -2,6 +2,8 @@
   kind: ValidatingWebhookConfiguration
   metadata:
     name: guard
  +  annotations:
  +    fix-webhooks.fn/self-exclusion: "a.example.com=guard"
   webhooks:
   - name: a.example.com
     sideEffects: None
  @@ -10,3 +12,9 @@
       caBundle: Q0E=
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  +  namespaceSelector:
  +    matchExpressions:
  +      - key: kubernetes.io/metadata.name
  +        operator: NotIn
  +        values:
  +          - guard
stderr: |
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: warning: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed on pods in kube-system [kube-system]
exit_code: 0
