args: check
stdin: |
  apiVersion: v1
  kind: Service
  metadata: {name: widget, namespace: widgets}
  spec:
    selector: {app: widget}
    ports: [{port: 443, targetPort: 9443}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: widget, namespace: widgets}
  spec:
    replicas: 2
    selector: {matchLabels: {app: widget}}
    template:
      metadata: {labels: {app: widget}}
      spec:
        containers: [{name: widget, image: registry.example.com/widget:1}]
  ---
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: widget, namespace: widgets}
  spec:
    secretName: widget-tls
    dnsNames: [widget.widgets.svc]
    issuerRef: {kind: ClusterIssuer, name: example}
  ---
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: widgets.example.com
    annotations:
      cert-manager.io/inject-ca-from: widgets/widget
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Widget, plural: widgets}
    versions:
      - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
      - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig:
          caBundle: Cg==
          service: {name: widget, namespace: widgets, path: /convert}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: widget
    annotations:
      cert-manager.io/inject-ca-from: widgets/widget
  webhooks:
    - name: check.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Fail
      clientConfig:
        service: {name: widget, namespace: widgets}
        caBundle: Cg==
      rules:
        - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}
stdout: |
  warning [placeholder-ca] <stdin>:61: ValidatingWebhookConfiguration/widget: webhook check.example.com has a placeholder for the CA that cert-manager fills
      Why: Each apply wipes the real CA or reports it as drift. From Kubernetes 1.31, an apply of such a CRD is rejected.
      Remedy: Delete caBundle, as fix-webhooks does.
      fix-webhooks cures this.

  warning [placeholder-ca] <stdin>:45: CustomResourceDefinition/widgets.example.com: conversion webhook has a placeholder for the CA that cert-manager fills
      Why: Each apply wipes the real CA or reports it as drift. From Kubernetes 1.31, an apply of such a CRD is rejected.
      Remedy: Delete caBundle, as fix-webhooks does.
      fix-webhooks cures this.

  errors: 0, warnings: 2, info: 0; saw 2 webhooks in 1 file
exit_code: 0
