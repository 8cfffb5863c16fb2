args: drift --for argocd-cm
stdin: |
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: guard
    namespace: guard
    annotations:
      helm.sh/hook: post-delete
stdout: |
  data:
    resource.customizations.ignoreDifferences.argoproj.io_Application: |
      jqPathExpressions:
        # finalizers: written by Argo CD on an Application whose chart has a delete hook
        - '.metadata.finalizers[]? | select(test("^(pre|post)-delete-finalizer\\.argocd\\.argoproj\\.io(/cleanup)?$"))'
        - ".metadata.finalizers | select(length == 0)"
exit_code: 0
