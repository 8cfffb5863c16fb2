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
  subjects: [{kind: ServiceAccount, name: default, namespace: other}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: guard
    namespace: other
  spec:
    replicas: 2
    template:
      metadata: {labels: {app: guard}}
stderr: |
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
