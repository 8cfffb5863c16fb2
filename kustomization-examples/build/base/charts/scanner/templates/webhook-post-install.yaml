# The real one, applied once the backend is up.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: scanner
  namespace: {{ .Release.Namespace }}
  annotations:
    helm.sh/hook: "post-install, post-upgrade"
webhooks:
  - name: images.scanner.example.com
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle: {{ .Values.caBundle }}
      service:
        name: scanner
        namespace: {{ .Release.Namespace }}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
