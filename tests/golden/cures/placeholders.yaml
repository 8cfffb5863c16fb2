args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      cert-manager.io/inject-ca-from: guard/cert
  webhooks:
  - name: a.example.com
    clientConfig:
      caBundle: Cg==
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: b.example.com
    clientConfig:
      caBundle: ""
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: c.example.com
    clientConfig:
      caBundle: 
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: real.example.com
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: rules.example.com
    rules: []
    clientConfig:
      service: {name: guard, namespace: guard}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: nobody-fills
  webhooks:
  - name: a.example.com
    clientConfig:
      caBundle: Cg==
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -7,17 +7,14 @@
   webhooks:
   - name: a.example.com
     clientConfig:
  -    caBundle: Cg==
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
   - name: b.example.com
     clientConfig:
  -    caBundle: ""
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
   - name: c.example.com
     clientConfig:
  -    caBundle: 
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
   - name: real.example.com
stderr: |
  fix-webhooks: changed: <stdin>:10: ValidatingWebhookConfiguration/guard: webhook a.example.com: removed the placeholder caBundle, because cert-manager fills it
  fix-webhooks: changed: <stdin>:15: ValidatingWebhookConfiguration/guard: webhook b.example.com: removed the placeholder caBundle, because cert-manager fills it
  fix-webhooks: changed: <stdin>:20: ValidatingWebhookConfiguration/guard: webhook c.example.com: removed the placeholder caBundle, because cert-manager fills it
  fix-webhooks: 6 webhooks got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
