apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generators:
  - fix-webhooks.yaml
# The guard. Without --enable-exec, Kustomize skips the function and prints nothing, with exit 0.
# This patch changes nothing, but fails the build when its object is missing.
patches:
  - patch: |-
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        name: scanner
