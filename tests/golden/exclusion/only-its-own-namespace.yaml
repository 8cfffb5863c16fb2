args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: guard}}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stderr: |
  fix-webhooks: warning: <stdin>:6: ValidatingWebhookConfiguration/guard: webhook a.example.com: no self-exclusion, because it fails closed on CREATE of pods, which its backend guard/guard needs to start, but it selects only guard, and its backend cannot be spared alone: the input does not show its pods; add the Service and its workload
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
