args: --set promoteHooks=true
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
    annotations:
      helm.sh/hook: post-install
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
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
  fix-webhooks: changed: <stdin>:1: ValidatingWebhookConfiguration/guard: made this post-install hook a plain configuration
  fix-webhooks: changed: <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it is no longer applied after its backend, and intercepts CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
exit_code: 0
