args: drift --for argocd --live live.yaml
files:
  live.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
      managedFields:
      - manager: certgen
        fieldsV1: {'f:webhooks': {'k:{"name":"a.example.com"}': {'f:failurePolicy': {}, 'f:clientConfig': {'f:caBundle': {}}}}}
      - manager: platform
        fieldsV1: {'f:webhooks': {'k:{"name":"a.example.com"}': {'f:namespaceSelector': {}}}}
      - manager: kubectl-edit
        fieldsV1: {'f:webhooks': {'k:{"name":"a.example.com"}': {'f:timeoutSeconds': {}}, 'k:{"name":"extra.example.com"}': {}}}
    webhooks:
    - name: a.example.com
      failurePolicy: Fail
      timeoutSeconds: 2
      namespaceSelector:
        matchExpressions:
        - {key: a, operator: Exists}
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [gke]}
      clientConfig:
        caBundle: Q0E=
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
    - name: extra.example.com
      clientConfig:
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: guard
      namespace: guard
    data: {a: b3RoZXI=, same: eA==}
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    failurePolicy: Ignore
    timeoutSeconds: 5
    namespaceSelector:
      matchExpressions:
      - {key: a, operator: Exists}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: gone.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
  spec:
    template:
      spec:
        containers:
        - args: [patch, --webhook-name=guard, --patch-mutating=false, --patch-failure-policy=Fail]
  ---
  apiVersion: v1
  kind: Secret
  metadata:
    name: guard
    namespace: guard
  stringData: {a: hunter2, same: x}
stdout: |
  spec:
    ignoreDifferences:
      # failurePolicy: written by kube-webhook-certgen
      - group: admissionregistration.k8s.io
        kind: ValidatingWebhookConfiguration
        name: guard
        jqPathExpressions:
          - '.webhooks[]? | select(.name == "a.example.com") | .failurePolicy'
stderr: |
  fix-webhooks: info: <stdin>:7: ValidatingWebhookConfiguration/guard: webhook a.example.com: failurePolicy differs, written by certgen; expected from kube-webhook-certgen
  fix-webhooks: warning: <stdin>:8: ValidatingWebhookConfiguration/guard: webhook a.example.com: timeoutSeconds differs, written by kubectl-edit; no known writer explains it, so it gets no rule
  fix-webhooks: warning: <stdin>:9: ValidatingWebhookConfiguration/guard: webhook a.example.com: namespaceSelector has the new term kubernetes.io/metadata.name NotIn [gke] (GKE Autopilot adds such a term, but so would tampering), written by platform; no known writer explains it, so it gets no rule
  fix-webhooks: info: <stdin>:12: ValidatingWebhookConfiguration/guard: webhook a.example.com: clientConfig.caBundle differs, written by certgen; expected from kube-webhook-certgen; git does not declare it, so it needs no rule
  fix-webhooks: warning: <stdin>:15: ValidatingWebhookConfiguration/guard: webhook gone.example.com is missing from the cluster; it gets no rule
  fix-webhooks: warning: <stdin>:5: ValidatingWebhookConfiguration/guard: webhook extra.example.com is only in the cluster, written by kubectl-edit; no known writer explains it, so it gets no rule
  fix-webhooks: warning: <stdin>:31: Secret/guard: data.a differs, with no manager on record; no known writer explains it, so it gets no rule
exit_code: 0
