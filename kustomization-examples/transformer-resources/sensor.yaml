---
# Source: sensor/templates/backend.yaml
apiVersion: v1
kind: Service
metadata:
  name: sensor
  namespace: sensor-system
spec:
  selector:
    app: sensor
  ports:
    - port: 443
      targetPort: 8443
---
# Source: sensor/templates/backend.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sensor
  namespace: sensor-system
spec:
  replicas: 2
  selector:
    matchLabels:
      app: sensor
  template:
    metadata:
      labels:
        app: sensor
    spec:
      containers:
        - name: sensor
          image: example.com/sensor:1.0
---
# Source: sensor/templates/webhook.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: sensor
webhooks:
  - name: inject.sensor.example.com
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: ZXhhbXBsZSBDQSwgbm90IGEgcmVhbCBjZXJ0aWZpY2F0ZQo=
      service:
        name: sensor
        namespace: sensor-system
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
