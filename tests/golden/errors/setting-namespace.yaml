args: --set excludeNamespaces=Kube_System
stdin: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: guard
    namespace: guard
stderr: |
  fix-webhooks: error: --set: setting excludeNamespaces[0] must match ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
exit_code: 2
