---
# Source: sensor/templates/webhook-upgrade.yaml
# Stands in during an upgrade, and Helm deletes it afterwards.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: sensor
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
webhooks:
  - name: inject.sensor.example.com
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      caBundle:
      service:
        name: sensor
        namespace: sensor-system
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
