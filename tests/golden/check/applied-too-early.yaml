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
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Widget, plural: widgets}
    versions:
      - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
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
  ---
  apiVersion: example.com/v1
  kind: Widget
  metadata: {name: first, namespace: widgets}
stdout: |
  warning [applied-too-early] <stdin>:45: ValidatingWebhookConfiguration/widget: webhook check.example.com fails closed on Widget/first, applied before widgets/widget is up
      Why: On a new cluster they are denied until the backend is up, so the first sync fails, and a tool that rolls back never gets further.
      Remedy: Make them wait: in Argo CD, a later argocd.argoproj.io/sync-wave; in Flux, a Kustomization of their own with dependsOn; in Config Sync, config.kubernetes.io/depends-on with the backend's workload; in Helm, a post-install hook.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
