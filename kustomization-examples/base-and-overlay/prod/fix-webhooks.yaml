apiVersion: fix-webhooks.fn/v1alpha1
kind: FixWebhooks
metadata:
  name: fix-webhooks
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: fix-webhooks
