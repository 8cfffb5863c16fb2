stdin: |
  {{- if .Values.on }}
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  {{- end }}
stderr: |
  fix-webhooks: error: <stdin>:1: this is an unrendered template ({{ ... }}); render it first, as with `helm template`
exit_code: 1
