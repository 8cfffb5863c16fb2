args: out
files:
  out/app/templates/a.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  out/app/charts/sub/templates/hooks/b.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      annotations:
        helm.sh/hook: post-install
    webhooks:
    - name: b.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: b.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stderr: |
  fix-webhooks: changed: out/app/charts/sub/templates/hooks/b.yaml:1: ValidatingWebhookConfiguration/guard: merged 2 copies into one plain configuration: this one (post-install hook) outranks out/app/templates/a.yaml:1 (plain)
  fix-webhooks: 2 webhooks got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
