apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
helmCharts:
  - name: sensor
    releaseName: sensor
    namespace: sensor-system
    valuesInline:
      replicas: 3
  - name: scanner
    releaseName: scanner
    namespace: scanner-system
