files:
  a.yaml: |
    # note
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items: []
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {files: [a.yaml], excludeNamespaces: [no]}
stdout: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        name: guard
        annotations:
          fix-webhooks.fn/self-exclusion: "a.example.com=guard"
          fix-webhooks.fn/excluded-namespaces: "a.example.com=no"
      webhooks:
      - name: a.example.com
        clientConfig:
          service: {name: guard, namespace: guard}
        rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
        namespaceSelector:
          matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values:
                - guard
                - "no"
  functionConfig:
    apiVersion: fix-webhooks.fn/v1alpha1
    kind: FixWebhooks
    metadata: {name: fix}
    spec: {files: [a.yaml], excludeNamespaces: [no]}
  results:
    - message: "webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there"
      severity: info
      resourceRef:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        name: guard
      field:
        path: "webhooks[0]"
      file:
        path: a.yaml
      tags:
        webhook: a.example.com
        action: changed
        line: "7"
    - message: "webhook a.example.com: excluded namespace no, because excludeNamespaces names it; it no longer checks CREATE of pods there"
      severity: info
      resourceRef:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        name: guard
      field:
        path: "webhooks[0]"
      file:
        path: a.yaml
      tags:
        webhook: a.example.com
        action: changed
        line: "7"
stderr: |
  fix-webhooks: changed: a.yaml:7: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace guard, because it fails closed on CREATE of pods, which its backend guard/guard needs to start; it no longer checks CREATE of pods there
  fix-webhooks: changed: a.yaml:7: ValidatingWebhookConfiguration/guard: webhook a.example.com: excluded namespace no, because excludeNamespaces names it; it no longer checks CREATE of pods there
exit_code: 0
