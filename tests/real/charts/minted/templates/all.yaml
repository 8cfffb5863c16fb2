{{- $host := printf "minted.%s.svc" .Release.Namespace }}
{{- $ca := genCA "minted-ca" 3650 }}
{{- $server := genSignedCert $host nil (list $host) 365 $ca }}
apiVersion: v1
kind: Secret
metadata:
  name: minted-pki
  namespace: {{ .Release.Namespace }}
data:
  server.pem: {{ b64enc $server.Cert | quote }}
  server-private: {{ b64enc $server.Key | quote }}
  root.pem: {{ b64enc $ca.Cert | quote }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: minted
  namespace: {{ .Release.Namespace }}
data:
  level: {{ .Values.level }}
---
apiVersion: v1
kind: Service
metadata:
  name: minted
  namespace: {{ .Release.Namespace }}
spec:
  selector: {app: minted}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: minted
  namespace: {{ .Release.Namespace }}
spec:
  replicas: 2
  selector:
    matchLabels: {app: minted}
  template:
    metadata:
      labels: {app: minted}
      annotations:
        roll: {{ randAlphaNum 8 | quote }}
    spec:
      containers:
        - name: minted
          image: registry.example.com/minted:1
          args: [--cert=/pki/server.pem, --key=/pki/server-private]
          envFrom: [{configMapRef: {name: minted}}]
          volumeMounts: [{name: pki, mountPath: /pki}]
      volumes:
        - name: pki
          secret:
            secretName: minted-pki
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: minted
webhooks:
  - name: minted.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: minted, namespace: {{ .Release.Namespace }}}
      caBundle: {{ b64enc $ca.Cert | quote }}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [cert-manager.io], apiVersions: ["*"], resources: ["*"]}
