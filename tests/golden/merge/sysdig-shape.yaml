stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    namespace: guard
  webhooks: []
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: "post-install, post-upgrade"
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      fix-webhooks.fn/self-exclusion: "a.example.com=guard"
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values:
            - guard
stderr: |
  fix-webhooks: changed: <stdin>:8: ValidatingWebhookConfiguration/guard: merged 2 copies into one plain configuration: this one (post-install,post-upgrade hook) outranks <stdin>:1 (plain)
  fix-webhooks: changed: <stdin>:12: ValidatingWebhookConfiguration/guard: removed metadata.namespace: the kind is cluster-scoped
  fix-webhooks: changed: <stdin>:16: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it is no longer applied after its backend, and intercepts CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
exit_code: 0
