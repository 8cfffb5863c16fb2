stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data:
    a: {{ .Values.a }}
stderr: |
  fix-webhooks: error: <stdin>:7: this is an unrendered template ({{ ... }}); render it first, as with `helm template`
exit_code: 1
