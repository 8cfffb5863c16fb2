args: explain
stdin: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: guard
  webhooks:
  - name: a.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/binding]}]
  - name: b.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods/status]}]
  - name: c.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [UPDATE], apiGroups: [discovery.k8s.io], apiVersions: [v1], resources: [endpointslices]}]
  - name: d.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [daemonsets]}]
  - name: e.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments]}]
  - name: f.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/exec]}]
  - name: g.example.com
    clientConfig:
      service: {name: guard, namespace: guard}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: ["*"], scope: Cluster}]
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: guard
    namespace: guard
  spec: {selector: {app: guard}, ports: [{port: 443}]}
  ---
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: guard
    namespace: guard
  spec:
    replicas: 2
    template:
      metadata: {labels: {app: guard}}
stdout: |
  ValidatingWebhookConfiguration guard (<stdin>:1)
    WEBHOOK        BACKEND      ON FAILURE  INTERCEPTS
    a.example.com  guard/guard  Fail        CREATE of pods/binding
      OWN PODS    BLOCKED: CREATE of pods/binding
      FIX         excluded namespace guard, because it fails closed on CREATE of pods/binding, which
                  its backend guard/guard needs to start; it no longer checks CREATE of pods/binding
                  there
    b.example.com  guard/guard  Fail        UPDATE of pods/status
      OWN PODS    BLOCKED: UPDATE of pods/status
      FIX         excluded namespace guard, because it fails closed on UPDATE of pods/status, which
                  its backend guard/guard needs to start; it no longer checks UPDATE of pods/status
                  there
    c.example.com  guard/guard  Fail        UPDATE of endpointslices
      OWN PODS    BLOCKED: UPDATE of endpointslices
      FIX         excluded namespace guard, because it fails closed on UPDATE of endpointslices, which
                  its backend guard/guard needs to start; it no longer checks UPDATE of endpointslices
                  there
    d.example.com  guard/guard  Fail        CREATE of daemonsets
      OWN PODS    BLOCKED: CREATE of daemonsets
      FIX         excluded namespace guard, because it fails closed on CREATE of daemonsets, which its
                  backend guard/guard needs to start; it no longer checks CREATE of daemonsets there
    e.example.com  guard/guard  Fail        CREATE of deployments
      OWN PODS    spared by its rules
      FIX         no self-exclusion, because no rule matches a request that its backend needs to start
    f.example.com  guard/guard  Fail        CREATE of pods/exec
      OWN PODS    spared by its rules
      FIX         no self-exclusion, because no rule matches a request that its backend needs to start
    g.example.com  guard/guard  Fail        CREATE of everything in core
      OWN PODS    spared by its rules
      FIX         no self-exclusion, because no rule matches a request that its backend needs to start
exit_code: 0
