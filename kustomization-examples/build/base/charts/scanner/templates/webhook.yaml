# Empty, so that Helm owns the object and removes it on uninstall.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: scanner
  namespace: {{ .Release.Namespace }}
webhooks: []
