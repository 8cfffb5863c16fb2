apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: security
resources:
  - ../base
# Moves the base's exclusion along with the Service.
transformers:
  - fix-webhooks.yaml
