args: drift --for argocd
stdin: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: guard
    namespace: guard
stdout: |
  spec:
    ignoreDifferences:
      # finalizers: written by Argo CD on an Application whose chart has a delete hook
      - group: argoproj.io
        kind: Application
        jqPathExpressions:
          - '.metadata.finalizers[]? | select(test("^(pre|post)-delete-finalizer\\.argocd\\.argoproj\\.io(/cleanup)?$"))'
          - ".metadata.finalizers | select(length == 0)"
exit_code: 0
