args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    sideEffects: None
    sideEffects: "None"
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -5,7 +5,6 @@
   webhooks:
   - name: a.example.com
     sideEffects: None
  -  sideEffects: "None"
     clientConfig:
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stderr: |
  fix-webhooks: changed: <stdin>:7: ValidatingWebhookConfiguration/guard: removed a repeat of the key webhooks[0].sideEffects
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
