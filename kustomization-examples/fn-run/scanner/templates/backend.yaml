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
