apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  # An Application picks it with spec.source.kustomize.version: fix-webhooks
  kustomize.path.fix-webhooks: /usr/local/bin/fix-webhooks-kustomize
  # With this flag, Argo CD also passes the cluster's version and APIs.
  kustomize.buildOptions.fix-webhooks: --enable-helm
