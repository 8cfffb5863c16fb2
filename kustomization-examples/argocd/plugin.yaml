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
        # Each run has its own list of repositories, since several may run at once.
        scratch=$(mktemp -d)
        trap 'rm -rf "$scratch"' EXIT
        export HELM_REPOSITORY_CONFIG="$scratch/repositories.yaml" HELM_REPOSITORY_CACHE="$scratch"
        helm dependency list --max-col-width 10000 |
          awk -F '\t' '$3 ~ /^https?:/ { print $3 }' | sort -u | cat -n |
          while read -r number url; do helm repo add "dependency-$number" "$url" >&2; done
        helm dependency build >&2
        # Outside Argo CD's own namespace, the Application's name is NAMESPACE_NAME.
        fix-webhooks-helm template "${ARGOCD_APP_NAME#*_}" . --namespace "$ARGOCD_APP_NAMESPACE" \
          --include-crds --kube-version "$KUBE_VERSION" --api-versions "$KUBE_API_VERSIONS"
