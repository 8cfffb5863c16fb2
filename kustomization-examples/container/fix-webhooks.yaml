apiVersion: fix-webhooks.fn/v1alpha1
kind: FixWebhooks
metadata:
  name: fix-webhooks
  annotations:
    config.kubernetes.io/function: |
      container:
        image: fix-webhooks:0.1.0
        mounts:
          - type: bind
            src: .
            dst: /work
spec:
  files:
    - rendered/scanner.yaml
