args: --diff --set platform=aks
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
  - name: no-selector.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: opted-out
    annotations:
      admissions.enforcer/disabled: "true"
  webhooks:
  - name: a.example.com
    namespaceSelector: {matchLabels: {a: b}}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -2,15 +2,41 @@
   kind: ValidatingWebhookConfiguration
   metadata:
     name: guard
  +  annotations:
  +    fix-webhooks.fn/self-exclusion: "a.example.com=guard"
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
  +      - key: control-plane
  +        operator: NotIn
  +        values:
  +          - "true"
  +      - key: kubernetes.azure.com/managedby
  +        operator: NotIn
  +        values:
  +          - aks
   - name: no-selector.example.com
     clientConfig:
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  +  namespaceSelector:
  +    matchExpressions:
  +      - key: control-plane
  +        operator: NotIn
  +        values:
  +          - "true"
  +      - key: kubernetes.azure.com/managedby
  +        operator: NotIn
  +        values:
  +          - aks
   ---
   apiVersion: admissionregistration.k8s.io/v1
   kind: ValidatingWebhookConfiguration
stderr: |
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: changed: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: declared control-plane NotIn [true] and kubernetes.azure.com/managedby NotIn [aks], because AKS adds them
  fix-webhooks: changed: <stdin>:10: ValidatingWebhookConfiguration/guard: webhook no-selector.example.com: declared control-plane NotIn [true] and kubernetes.azure.com/managedby NotIn [aks], because AKS adds them
  fix-webhooks: 2 webhooks got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
