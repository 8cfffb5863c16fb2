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
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: widget
    annotations:
      cert-manager.io/inject-ca-from: old/widget
  webhooks:
    - name: check.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Fail
      clientConfig:
        service: {name: widget, namespace: widgets}
      rules:
        - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}
stdout: |
  warning [certificate-reference] <stdin>:32: ValidatingWebhookConfiguration/widget: cert-manager.io/inject-ca-from names old/widget, but the input has widgets/widget
      Why: No CA is injected, or the certificate is for another name, so every call fails.
      Remedy: Name the present namespace and name. Kustomize's namespace and namePrefix do not rewrite these fields.
      fix-webhooks cures this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
