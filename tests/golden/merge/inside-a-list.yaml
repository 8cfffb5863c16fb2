stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: v1
  kind: List
  items:
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: guard
        namespace: guard
      data: {mode: 0755}
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        name: guard
        annotations:
          helm.sh/hook: pre-upgrade
          helm.sh/hook-delete-policy: hook-succeeded
      webhooks:
      - name: a.example.com
        failurePolicy: Ignore
        clientConfig:
          service: {name: guard, namespace: guard}
        rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: v1
  kind: List
  items:
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: guard
        namespace: guard
      data: {mode: 0755}
stderr: |
  fix-webhooks: changed: <stdin>:1: ValidatingWebhookConfiguration/guard: merged 2 copies into one plain configuration: this one (plain) outranks <stdin>:20 (pre-upgrade hook, deleted on success)
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
