args: explain
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: pod-opts-out.example.com
    objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: pod-opts-in.example.com
    objectSelector: {matchLabels: {app: guard}}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: nobody-opts-in.example.com
    namespaceSelector: {matchLabels: {scan: "yes"}}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: namespace-opts-in.example.com
    namespaceSelector: {matchLabels: {team: a}}
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  - name: fails-open.example.com
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  ---
  apiVersion: v1
  kind: Namespace
  metadata:
    name: guard
    labels: {team: a}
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
      metadata: {labels: {app: guard, skip: "true"}}
stdout: |
  ValidatingWebhookConfiguration guard (<stdin>:1)
    WEBHOOK                        BACKEND      ON FAILURE  INTERCEPTS
    pod-opts-out.example.com       guard/guard  Fail        CREATE of pods
      OWN PODS    spared by objectSelector skip DoesNotExist
      FIX         no self-exclusion, because its own pods are spared by objectSelector skip
                  DoesNotExist
    pod-opts-in.example.com        guard/guard  Fail        CREATE of pods
      OWN PODS    BLOCKED: CREATE of pods
      FIX         excluded namespace guard, because it fails closed on CREATE of pods, which its
                  backend guard/guard needs to start; it no longer checks CREATE of pods there
    nobody-opts-in.example.com     guard/guard  Fail        CREATE of pods
      OWN PODS    spared by namespaceSelector scan In [yes]
      FIX         no self-exclusion, because its own pods are spared by namespaceSelector scan In
                  [yes]
    namespace-opts-in.example.com  guard/guard  Fail        CREATE of pods
      OWN PODS    BLOCKED: CREATE of pods
      FIX         added the match condition fix-webhooks.fn/spare-backend, because it fails closed on
                  CREATE of pods, which its backend guard/guard needs to start; as namespace guard
                  opts in, only its backend's start-up is spared (needs Kubernetes 1.28)
    fails-open.example.com         guard/guard  Ignore      CREATE of pods
      OWN PODS    delayed: CREATE of pods
      FIX         no self-exclusion, because it fails open, so it only delays CREATE of pods, which
                  its backend guard/guard needs to start
exit_code: 0
