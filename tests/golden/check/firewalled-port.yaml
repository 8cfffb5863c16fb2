args: check --set platform=gke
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
      cert-manager.io/inject-ca-from: widgets/widget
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
  warning [firewalled-port] <stdin>:39: ValidatingWebhookConfiguration/widget: webhook check.example.com is served on port 9443 of the pods of widgets/widget
      Why: By default, the firewall of a private GKE cluster lets the control plane reach no other port, so every call times out.
      Remedy: Have the backend listen on 10250, or add a firewall rule from the control plane's range to that port of the nodes.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
