args: drift --for argocd
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: v1
  kind: Secret
  metadata:
    name: guard
    namespace: guard
  data: {ca.crt: Q0E=, tls.key: aHVudGVyMg==, token: eA==}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: own-ca
  webhooks:
  - name: a.example.com
    clientConfig:
      caBundle: T1dO
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
stdout: |
  # no rules, but read the warnings
stderr: |
  fix-webhooks: warning: <stdin>:12: Secret/guard: came with the CA that the API server trusts. If the chart makes both on every render, this install will drift; --again shows what exactly. They get no rule, because with one a CA and a Secret that do not match show as in sync while every call fails, as after a sync of only one of them. To cure it, run the fix with certificates=cert-manager or with previous=FILE
  fix-webhooks: no rules, but read the warnings
exit_code: 0
