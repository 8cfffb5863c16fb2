---
# Source: scanner/templates/webhook-post-install.yaml
# The real one, applied once the backend is up.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: scanner
  namespace: scanner-system
  annotations:
    helm.sh/hook: "post-install, post-upgrade"
webhooks:
  - name: images.scanner.example.com
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: ZXhhbXBsZSBDQSwgbm90IGEgcmVhbCBjZXJ0aWZpY2F0ZQo=
      service:
        name: scanner
        namespace: scanner-system
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
