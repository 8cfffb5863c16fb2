args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      caBundle: ""
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: guard
  rules: [{apiGroups: ["*"], resources: [validatingwebhookconfigurations], verbs: [patch]}]
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    name: guard
  roleRef: {name: guard}
  subjects: [{kind: ServiceAccount, name: default, namespace: guard}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: guard
    namespace: guard
  spec:
    replicas: 2
    template:
      metadata: {labels: {app: guard}}
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -5,7 +5,6 @@
   webhooks:
   - name: a.example.com
     clientConfig:
  -    caBundle: ""
       service: {name: guard, namespace: guard}
     rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
   ---
stderr: |
  fix-webhooks: changed: <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com: removed the placeholder caBundle, because the operator itself fills it
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
