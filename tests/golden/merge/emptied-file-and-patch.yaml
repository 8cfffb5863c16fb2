stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - resources: [a.yaml, b.yaml]
    patches: [{path: patch.yaml}]
    metadata:
      annotations:
        config.kubernetes.io/path: kustomization.yaml
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      annotations:
        config.kubernetes.io/path: a.yaml
        config.k8s.io/id: '1'
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      annotations:
        config.kubernetes.io/path: b.yaml
        config.kubernetes.io/index: '0'
        helm.sh/hook: pre-install
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      namespace: guard
      annotations:
        config.kubernetes.io/path: patch.yaml
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
  items:
  - resources: [a.yaml]
    patches: [{path: patch.yaml}]
    metadata:
      annotations:
        config.kubernetes.io/path: kustomization.yaml
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      annotations:
        config.kubernetes.io/path: a.yaml
        config.k8s.io/id: '1'
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      namespace: guard
      annotations:
        config.kubernetes.io/path: patch.yaml
    webhooks:
    - name: a.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  results:
    - message: "merged 2 copies into one plain configuration: this one (plain) outranks b.yaml (pre-install hook)"
      severity: info
      resourceRef:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        name: guard
      file:
        path: a.yaml
      tags:
        action: changed
    - message: "the merge emptied this file, so it is deleted"
      severity: info
      file:
        path: b.yaml
      tags:
        action: changed
    - message: "removed b.yaml from resources: the merge emptied it"
      severity: info
      file:
        path: kustomization.yaml
      tags:
        action: changed
    - message: "webhook a.example.com: no self-exclusion, because no rule matches a request that its backend needs to start"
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
        action: left-alone
stderr: |
  fix-webhooks: changed: a.yaml: ValidatingWebhookConfiguration/guard: merged 2 copies into one plain configuration: this one (plain) outranks b.yaml (pre-install hook)
  fix-webhooks: changed: b.yaml: the merge emptied this file, so it is deleted
  fix-webhooks: changed: kustomization.yaml: removed b.yaml from resources: the merge emptied it
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
