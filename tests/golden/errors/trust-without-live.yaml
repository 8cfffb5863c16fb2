args: drift --for flux --trust x
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --trust needs --live
exit_code: 2
