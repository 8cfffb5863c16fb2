stdin: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: pre-install
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: guard
    namespace: guard
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: pre-delete
  automountServiceAccountToken: false
stdout: |
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: warning: <stdin>:1: ServiceAccount/guard: is no longer made before the install, so a pre-install Job cannot rely on it
  fix-webhooks: warning: <stdin>:15: ServiceAccount/guard: left out this copy (pre-delete hook), which differs from the one that lasts
  fix-webhooks: changed: <stdin>:9: ServiceAccount/guard: kept this copy (plain) as a plain object, and removed <stdin>:1 (pre-install hook), <stdin>:15 (pre-delete hook)
  fix-webhooks: the input has no webhooks
exit_code: 0
