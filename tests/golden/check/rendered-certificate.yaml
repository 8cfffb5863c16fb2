args: check
stdin: |
  apiVersion: v1
  kind: Secret
  metadata:
    name: guard-tls
    namespace: guard
  data:
    tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJUekNCOXFBREFnRUNBaFFtbi8zdTQvWm44eXgwQjg0TzU1azFhaFc1U2pBS0JnZ3Foa2pPUFFRREFqQVEKTVE0d0RBWURWUVFEREFWbmRXRnlaREFnRncweU56QXhNRFF4TURReU1EUmFHQTh5TVRJMk1USXhNVEV3TkRJdwpORm93RURFT01Bd0dBMVVFQXd3RlozVmhjbVF3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVNOCi96cnZaTFppWTROejh6L2x4RmFheEY4VkxwSjdJTXVEa2NLK0ZoZ2VtZjBoV1pidnJPR1hQVEdjZndwRmZxVUgKZGhaMndpeXFYTDVJdFlrUnRNY1ZveXd3S2pBTUJnTlZIUk1CQWY4RUFqQUFNQm9HQTFVZEVRUVRNQkdDRDJkMQpZWEprTG1kMVlYSmtMbk4yWXpBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlCb2V3QzAwN2NUM25VM1hZZ2hNbzJnCjFZa1pjeGdlUS9IZzdoTkI2dFBQS2dJaEFJcVZkN2tPNURvZUNBSEdjMG1zNk1BdURNa2J1ZlU1Ti9uNHZRb1gKRlJXcAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    tls.key: bm90IGEgcmVhbCBrZXk=
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: guard
    namespace: guard
  spec:
    selector:
      app: guard
    ports:
    - port: 443
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: guard
    namespace: guard
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: guard
    template:
      metadata:
        labels:
          app: guard
      spec:
        containers:
        - name: guard
          image: guard
        volumes:
        - name: tls
          secret:
            secretName: guard-tls
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: hook.example.com
    sideEffects: None
    admissionReviewVersions:
    - v1
    clientConfig:
      service:
        name: guard
        namespace: guard
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJUekNCOXFBREFnRUNBaFFtbi8zdTQvWm44eXgwQjg0TzU1azFhaFc1U2pBS0JnZ3Foa2pPUFFRREFqQVEKTVE0d0RBWURWUVFEREFWbmRXRnlaREFnRncweU56QXhNRFF4TURReU1EUmFHQTh5TVRJMk1USXhNVEV3TkRJdwpORm93RURFT01Bd0dBMVVFQXd3RlozVmhjbVF3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVNOCi96cnZaTFppWTROejh6L2x4RmFheEY4VkxwSjdJTXVEa2NLK0ZoZ2VtZjBoV1pidnJPR1hQVEdjZndwRmZxVUgKZGhaMndpeXFYTDVJdFlrUnRNY1ZveXd3S2pBTUJnTlZIUk1CQWY4RUFqQUFNQm9HQTFVZEVRUVRNQkdDRDJkMQpZWEprTG1kMVlYSmtMbk4yWXpBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlCb2V3QzAwN2NUM25VM1hZZ2hNbzJnCjFZa1pjeGdlUS9IZzdoTkI2dFBQS2dJaEFJcVZkN2tPNURvZUNBSEdjMG1zNk1BdURNa2J1ZlU1Ti9uNHZRb1gKRlJXcAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    rules:
    - operations:
      - CREATE
      apiGroups:
      - ''
      apiVersions:
      - '*'
      resources:
      - widgets
      scope: '*'
stdout: |
  warning [rendered-certificate] <stdin>:8: Secret/guard-tls: data.tls.key is the private key of webhook hook.example.com
      Why: Whoever reads them can answer as the webhook, and a chart that makes the key on every render never stays in sync.
      Remedy: Run the fix with certificates=cert-manager, or turn on the chart's own option for it. The setting previous ends the drift, but leaves the key in the output.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
