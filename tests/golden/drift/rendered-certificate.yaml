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
  spec:
    ignoreDifferences:
      # caBundle: written by helm template, which makes a new certificate on every render
      - group: admissionregistration.k8s.io
        kind: ValidatingWebhookConfiguration
        name: guard
        jqPathExpressions:
          - '.webhooks[]? | select(.name == "a.example.com") | .clientConfig.caBundle'
      # ca.crt, tls.key: written by helm template, which makes a new certificate on every render
      - group: ""
        kind: Secret
        name: guard
        namespace: guard
        jqPathExpressions:
          - '.data["ca.crt"]'
          - '.data["tls.key"]'
stderr: |
  fix-webhooks: the chart makes a new certificate on every render. Keep the rules for the CAs and the Secret together: a CA that does not match the Secret fails every call. The lasting cure is the chart's cert-manager option, or rendering once and committing the result
exit_code: 0
