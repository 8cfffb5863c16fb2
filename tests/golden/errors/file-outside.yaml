args: --set files=../outside.yaml
files:
  ../outside.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: guard
      namespace: guard
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: ../outside.yaml: is outside the working directory, so it is not read
exit_code: 2
