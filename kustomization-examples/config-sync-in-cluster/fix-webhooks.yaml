apiVersion: fix-webhooks.fn/v1alpha1
kind: FixWebhooks
metadata:
  name: fix-webhooks
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: ./fix-webhooks
spec:
  target: config-sync
  helmCharts:
    - name: scanner
      releaseName: scanner
      namespace: scanner-system
      valuesInline:
        replicas: 3
