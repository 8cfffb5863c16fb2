args: --set colour=red
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --set: unknown setting colour; known are selfExclusion, skipWebhooks, excludeNamespaces, exclusionScope, onConflict, promoteHooks, platform, target, certificates, previous, check, ignoreRules, files, helmCharts, helmGlobals
exit_code: 2
