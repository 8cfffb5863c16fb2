stdin: |
  apiVersion: config.kubernetes.io/v1
  kind: ResourceList
stderr: |
  fix-webhooks: error: <stdin>:1: ResourceList: a ResourceList needs items; is the input cut short?
exit_code: 1
