apiVersion: v1
kind: Service
metadata:
  name: scanner
  namespace: {{ .Release.Namespace }}
spec:
  selector:
    app: scanner
  ports:
    - port: 443
      targetPort: 8443
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanner
  namespace: {{ .Release.Namespace }}
spec:
  replicas: {{ .Values.replicas }}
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
