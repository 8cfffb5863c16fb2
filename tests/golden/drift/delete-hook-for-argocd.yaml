args: drift --for argocd
stdin: |
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: post-delete
stdout: |
  # nothing to ignore: no known writer changes a field that these manifests declare
stderr: |
  fix-webhooks: Job/guard is a delete hook, so Argo CD adds a finalizer to this Application. A parent Application needs the finalizer rule: run `fix-webhooks drift --for argocd` on the parent's manifests, or use --for argocd-cm
  fix-webhooks: nothing to ignore: no known writer changes a field that these manifests declare
exit_code: 0
