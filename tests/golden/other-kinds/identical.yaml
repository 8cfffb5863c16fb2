args: --namespace guard
stdin: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: guard
    namespace: guard
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: guard
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
stdout: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: guard
    namespace: guard
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: changed: <stdin>:1: ClusterRole/guard: kept this copy (plain) as a plain object, and removed <stdin>:7 (plain)
  fix-webhooks: changed: <stdin>:12: ConfigMap/guard: kept this copy (plain) as a plain object, and removed <stdin>:18 (plain)
  fix-webhooks: the input has no webhooks
exit_code: 0
