apiVersion: v1
kind: Service
metadata:
  name: sensor
  namespace: {{ .Release.Namespace }}
spec:
  selector:
    app: sensor
  ports:
    - port: 443
      targetPort: 8443
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sensor
  namespace: {{ .Release.Namespace }}
spec:
  replicas: {{ .Values.replicas }}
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
