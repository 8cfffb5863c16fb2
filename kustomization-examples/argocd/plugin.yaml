apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: fix-webhooks
spec:
  generate:
    command: [bash, -c]
    args:
      - |
        set -euo pipefail
        helm dependency build >&2
        helm template "$ARGOCD_APP_NAME" . --namespace "$ARGOCD_APP_NAMESPACE" --include-crds \
            --kube-version "$KUBE_VERSION" --api-versions "$KUBE_API_VERSIONS" |
          fix-webhooks --namespace "$ARGOCD_APP_NAMESPACE"
