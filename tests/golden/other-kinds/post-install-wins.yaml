stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data: {a: plain}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: post-install
  data: {a: hook}
stdout: |
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  data: {a: hook}
stderr: |
  fix-webhooks: changed: <stdin>:8: ConfigMap/guard: kept this copy (post-install hook) as a plain object, and removed <stdin>:1 (plain)
  fix-webhooks: the input has no webhooks
exit_code: 0
