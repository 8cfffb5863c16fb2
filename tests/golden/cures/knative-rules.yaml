args: --diff
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: a.example.com
  webhooks:
  - name: a.example.com
    rules: []
    clientConfig:
      service: {name: guard, namespace: guard}
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: guard
    namespace: guard
  spec: {selector: {app: guard}, ports: [{port: 443}]}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: guard
    namespace: guard
  spec:
    replicas: 2
    template:
      metadata: {labels: {app: guard}}
      spec: {containers: [{env: [{name: SYSTEM_NAMESPACE}, {name: CONFIG_LOGGING_NAME}]}]}
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -4,7 +4,6 @@
     name: a.example.com
   webhooks:
   - name: a.example.com
  -  rules: []
     clientConfig:
       service: {name: guard, namespace: guard}
   ---
stderr: |
  fix-webhooks: changed: <stdin>:7: ValidatingWebhookConfiguration/a.example.com: webhook a.example.com: removed the placeholder rules, because knative/pkg fills it
  fix-webhooks: 1 webhook got no self-exclusion: `fix-webhooks explain` says why, and selfExclusion=always adds one regardless
exit_code: 0
