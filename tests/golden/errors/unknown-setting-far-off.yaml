args: --set colour=red
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --set: unknown setting colour; known are selfExclusion, skipWebhooks, excludeNamespaces, onConflict, promoteHooks, platform, check, files, helmCharts
exit_code: 2
