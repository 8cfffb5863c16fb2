args: check --format json a.yaml
files:
  a.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: guard
    webhooks:
    - name: a.example.com
      namespaceSelector:
        matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
      sideEffects: None
      admissionReviewVersions: [v1]
      clientConfig:
        caBundle: Q0E=
        service: {name: guard, namespace: guard}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
stdout: |
  [
    {
      "message": "webhook a.example.com fails closed on CREATE of pods, which its backend guard/guard needs to start",
      "severity": "error",
      "resourceRef": {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": "ValidatingWebhookConfiguration",
        "name": "guard"
      },
      "field": {
        "path": "webhooks[0]"
      },
      "file": {
        "path": "a.yaml"
      },
      "tags": {
        "rule": "self-deadlock",
        "webhook": "a.example.com",
        "why": "Once its pods are down they cannot come back, and all that it intercepts stays blocked.",
        "remedy": "Exclude the backend's namespace, as fix-webhooks does, or spare its pods by label.",
        "cured": "true",
        "line": "6"
      }
    }
  ]
exit_code: 1
stderr: |
  fix-webhooks: errors: 1, warnings: 0, info: 0; saw 1 webhook in 1 file
