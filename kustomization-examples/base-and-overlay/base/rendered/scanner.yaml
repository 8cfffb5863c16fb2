---
# Source: scanner/templates/backend.yaml
apiVersion: v1
kind: Service
metadata:
  name: scanner
  namespace: scanner-system
spec:
  selector:
    app: scanner
  ports:
    - port: 443
      targetPort: 8443
---
# Source: scanner/templates/backend.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanner
  namespace: scanner-system
spec:
  replicas: 2
  selector:
    matchLabels:
      app: scanner
  template:
    metadata:
      labels:
        app: scanner
    spec:
      containers:
        - name: scanner
          image: example.com/scanner:1.0
---
# Source: scanner/templates/webhook.yaml
# Empty, so that Helm owns the object and removes it on uninstall.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: scanner
  namespace: scanner-system
webhooks: []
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
