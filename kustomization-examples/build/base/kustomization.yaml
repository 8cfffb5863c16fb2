apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
helmCharts:
  - name: scanner
    releaseName: scanner
    namespace: scanner-system
