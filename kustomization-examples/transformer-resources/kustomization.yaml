apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: security
namePrefix: prod-
resources:
  - sensor.yaml
transformers:
  - fix-webhooks.yaml
