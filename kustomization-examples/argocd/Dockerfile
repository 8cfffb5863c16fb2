# Build from the project's root, after `make static`.
ARG ARGOCD_IMAGE
FROM ${ARGOCD_IMAGE}
COPY dist/fix-webhooks dist/fix-webhooks-helm dist/fix-webhooks-kustomize /usr/local/bin/
COPY kustomization-examples/argocd/plugin.yaml /home/argocd/cmp-server/config/plugin.yaml
