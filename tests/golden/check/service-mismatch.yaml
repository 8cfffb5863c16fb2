args: check
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: guard, port: 8443}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  - name: b.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: Q0E=
      service: {name: guard, namespace: default}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: guard
    namespace: guard
  spec: {selector: {app: guard}, ports: [{port: 443}]}
stdout: |
  warning [service-mismatch] <stdin>:11: ValidatingWebhookConfiguration/guard: webhook a.example.com calls port 8443, but Service guard/guard has 443
      Why: Every call fails, so requests are all denied or all admitted unchecked.
      Remedy: Correct clientConfig.service, or render the chart with the right --namespace.
      fix-webhooks does not cure this.

  warning [service-mismatch] <stdin>:18: ValidatingWebhookConfiguration/guard: webhook b.example.com calls Service default/guard, but the input has guard/guard
      Why: Every call fails, so requests are all denied or all admitted unchecked.
      Remedy: Correct clientConfig.service, or render the chart with the right --namespace.
      fix-webhooks does not cure this.

  errors: 0, warnings: 2, info: 0; saw 2 webhooks in 1 file
exit_code: 0
