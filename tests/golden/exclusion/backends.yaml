args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: url.example.com
    clientConfig:
      url: https://guard.tools.svc:8443/x
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: outside.example.com
    clientConfig:
      url: https://example.com
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: aggregated.example.com
    clientConfig:
      service: {name: kubernetes, namespace: default}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: external.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: nameless.example.com
    clientConfig:
      service: {name: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: guard
    namespace: guard
  spec: {selector: {app: guard}, ports: [{port: 443}], type: ExternalName}
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -2,11 +2,19 @@
   kind: ValidatingWebhookConfiguration
   metadata:
     name: guard
  +  annotations:
  +    fix-webhooks.fn/self-exclusion: "url.example.com=tools"
   webhooks:
   - name: url.example.com
     clientConfig:
       url: https://guard.tools.svc:8443/x
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  +  namespaceSelector:
  +    matchExpressions:
  +      - key: kubernetes.io/metadata.name
  +        operator: NotIn
  +        values:
  +          - tools
   - name: outside.example.com
     clientConfig:
       url: https://example.com
stderr: |
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook url.example.com: excluded namespace tools, because it fails closed on CREATE of pods, which its backend tools/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: warning: <stdin>:14: ValidatingWebhookConfiguration/guard: webhook aggregated.example.com: no self-exclusion, because it calls an aggregated API at default/kubernetes, so it has no known backend
  fix-webhooks: warning: <stdin>:18: ValidatingWebhookConfiguration/guard: webhook external.example.com: no self-exclusion, because Service guard/guard is an ExternalName, so it has no known backend
  fix-webhooks: warning: <stdin>:22: ValidatingWebhookConfiguration/guard: webhook nameless.example.com: no self-exclusion, because its Service has no name or no namespace, so it has no known backend
  fix-webhooks: 4 webhooks got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
