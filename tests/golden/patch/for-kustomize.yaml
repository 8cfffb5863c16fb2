args: patch --for kustomize
stdin: |
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: demo
    annotations: {}
  webhooks:
  - name: a.demo.example.com
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: demo, namespace: demo}}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: ["serviceaccounts/*"]}]
stdout: |
  patches:
    - target:
        kind: ValidatingWebhookConfiguration
        name: demo
      patch: |
        # Written by `fix-webhooks patch`, which also replaces it.
        # webhook a.demo.example.com: excluded namespace demo, because it fails closed on CREATE of serviceaccounts/token, which its backend demo/demo needs to start; it no longer checks CREATE of serviceaccounts/* there
        - op: test
          path: "/metadata/annotations/fix-webhooks.fn~1self-exclusion"
          value: null
        - op: add
          path: "/metadata/annotations/fix-webhooks.fn~1self-exclusion"
          value: "a.demo.example.com=demo"
        - op: test
          path: /webhooks/0/name
          value: a.demo.example.com
        - op: test
          path: /webhooks/0/clientConfig/service/namespace
          value: demo
        - op: test
          path: /webhooks/0/namespaceSelector
          value: null
        - op: add
          path: /webhooks/0/namespaceSelector
          value:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: NotIn
                values:
                  - demo
stderr: |
  fix-webhooks: changed: <stdin>:8: ValidatingWebhookConfiguration/demo: webhook a.demo.example.com: excluded namespace demo, because it fails closed on CREATE of serviceaccounts/token, which its backend demo/demo needs to start; it no longer checks CREATE of serviceaccounts/* there
exit_code: 0
