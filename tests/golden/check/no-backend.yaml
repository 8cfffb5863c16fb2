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
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [x.io], apiVersions: [v1], resources: [widgets]}]
  ---
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata:
    name: guard-1
    namespace: guard
    uid: 0a1b
    labels: {kubernetes.io/service-name: guard}
  endpoints:
  - {addresses: [192.0.2.1], conditions: {ready: false}}
stdout: |
  error [no-backend] <stdin>:10: ValidatingWebhookConfiguration/guard: webhook a.example.com fails closed, and its Service guard/guard has no ready endpoint
      Why: Every call fails, so requests are all denied or all admitted unchecked.
      Remedy: Bring the backend's pods back, or delete what an uninstalled product left behind.
      fix-webhooks does not cure this.

  warning [missing-ca] <stdin>:9: ValidatingWebhookConfiguration/guard: webhook a.example.com has no CA, and nothing in the input is known to fill it
      Why: Every call fails its TLS check, so requests are all denied or all admitted unchecked.
      Remedy: Give the chart a CA, or turn on its cert-manager option.
      fix-webhooks does not cure this.

  errors: 1, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 1
