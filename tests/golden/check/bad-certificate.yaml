args: check
stdin: |
  apiVersion: v1
  kind: Service
  metadata: {name: guard, namespace: guard}
  spec: {selector: {app: guard}, ports: [{port: 443}]}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: guard, namespace: guard}
  spec:
    replicas: 2
    selector: {matchLabels: {app: guard}}
    template:
      metadata: {labels: {app: guard}}
      spec: {containers: [{name: g, image: guard}]}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
    - name: pods.guard.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Fail
      clientConfig: {service: {name: guard, namespace: guard}, caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUNuekNDQVljQ0ZCRDFlWjNmSWFvY1dPS3hkbTdkOFZGZW1kN3pNQTBHQ1NxR1NJYjNEUUVCQ3dVQU1Bd3gKQ2pBSUJnTlZCQU1NQVhnd0hoY05NamN3TVRBME1Ea3dOVFE0V2hjTk1qY3dNVEF6TURrd05UUTRXakFNTVFvdwpDQVlEVlFRRERBRjRNSUlCSWpBTkJna3Foa2lHOXcwQkFRRUZBQU9DQVE4QU1JSUJDZ0tDQVFFQXZqMTh4TTByCnBHczlxeUJvNWQ5ZnBDanVvbTlQSytGQSsyU2pQd0tVcndnNTBzQjdpUXRxb3JiNTBWME9Qb0tsblAzeGtLSzIKNTViVmlJbGtHNUtFQTlJZlR4cUFNSTNyRDZUd1pmcGR1UjgwU1plQ0NERFpFSlR0bVhLazQvMk82QXhISk8yQwpMQ2ZzdTMzaFVBc1EveE5LMWFXeGRQVFNrUHVBTldmck1UU1Q2Qi9POGpoZ0FucnRnR08vempQR1A4QlF6eVk5ClJoVGh2cHpUR0pxWE1MTTNRS0tObmRiYTVQM2xnOXJjZnJGbG0xQllPR1F4Y3lLck1sNFE0Q1EwTmkxdTY2RC8Kby9HZlZaelVHbWFkVGFibkZaTTc5NUVCKzBMbUs3Tm5mdXBYUzM3YUd0VHdOL1VaOUh6ajJFVldrWWFIbSsvMgpBRTNLY2VwMUowekx2d0lEQVFBQk1BMEdDU3FHU0liM0RRRUJDd1VBQTRJQkFRQVFDZjlOWGVORXhxa2tBQjFzCkVLdk1JRTErcFBxekdPbTJ0cEErNVlTTExZa3FCWmJxZ0oxNTNHdFBuL3ZvSXp6czIrUjZIczIyeU1UdzJJSm8KV2hndlIwZGZpdTdvZWRjQkQ2dXNhNjEvTUVDekJnK2M3ekFESDVteEJxd2w1TUdmcnJ5SzBUZlBrc2MvWGJpMApHVWtVeVZndS94aEkvaHlyOWJXdkxwRmVNM0theXNWYVFBTFdReitvbDhNVG5qYU5BZkpST3REUW94L2ZEdHpFClFRN1JOQW5nOURhak85dXo1U2dvYTRQMnEzdGVSdkdRWFZKR0pZKzF2SWUyR1dUTG54RVVObTlTSGYvaWlnU1cKYzZWalJQaUc5Y0lYVlFRUS9PNEN1ZHZnOEtTZld6UWtBNmhsR1p0MWRQZHRPS1hlMHJEREhXZmF0N3lEZFpiVQpwd3lYCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
      rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [persistentvolumeclaims]}]
stdout: |
  warning [bad-certificate] <stdin>:25: ValidatingWebhookConfiguration/guard: webhook pods.guard.example.com has a CA that expired on 2027-01-03
      Why: Every call fails its TLS check, so requests are all denied or all admitted unchecked.
      Remedy: Render the chart again, with the namespace and the names that it is deployed under, or hand the certificate to cert-manager.
      fix-webhooks does not cure this.

  errors: 0, warnings: 1, info: 0; saw 1 webhook in 1 file
exit_code: 0
