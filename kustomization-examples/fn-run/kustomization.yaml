apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - scanner/templates/backend.yaml
  - scanner/templates/webhook-post-install.yaml
  - scanner/templates/webhook.yaml
  - sensor/templates/backend.yaml
  - sensor/templates/webhook-upgrade.yaml
  - sensor/templates/webhook.yaml
