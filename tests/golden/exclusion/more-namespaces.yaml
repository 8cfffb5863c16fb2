args: --diff --set excludeNamespaces=cni,123
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: open.example.com
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: widgets.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: only.example.com
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: cni}}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -2,11 +2,22 @@
   kind: ValidatingWebhookConfiguration
   metadata:
     name: guard
  +  annotations:
  +    fix-webhooks.fn/self-exclusion: "a.example.com=guard"
  +    fix-webhooks.fn/excluded-namespaces: "a.example.com=cni,a.example.com=123"
   webhooks:
   - name: a.example.com
     clientConfig:
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  +  namespaceSelector:
  +    matchExpressions:
  +      - key: kubernetes.io/metadata.name
  +        operator: NotIn
  +        values:
  +          - guard
  +          - cni
  +          - "123"
   - name: open.example.com
     failurePolicy: Ignore
     clientConfig:
stderr: |
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace cni, because excludeNamespaces names it; it no longer checks CREATE of pods there
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace 123, because excludeNamespaces names it; it no longer checks CREATE of pods there
  fix-webhooks: warning: <stdin>:19: ValidatingWebhookConfiguration/guard: webhook only.example.com: selects only cni, so that is not excluded
  fix-webhooks: 3 webhooks got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
