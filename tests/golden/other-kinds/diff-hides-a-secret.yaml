args: --diff
stdin: |
  apiVersion: v1
  kind: Secret
  metadata:
    name: guard
    namespace: guard
  stringData:
    password: hunter2
  ---
  apiVersion: v1
  kind: Secret
  metadata:
    name: guard
    namespace: guard
  stringData:
    password: hunter2
stdout: |
  --- <stdin>
  +++ <stdin>
  @@ -5,11 +5,3 @@
     namespace: guard
   (a line of a Secret is not shown)
   (a line of a Secret is not shown)
  ----
  -apiVersion: v1
  -kind: Secret
  -metadata:
  -  name: guard
  -  namespace: guard
  -(a line of a Secret is not shown)
  -(a line of a Secret is not shown)
stderr: |
  fix-webhooks: changed: <stdin>:1: Secret/guard: kept this copy (plain) as a plain object, and removed <stdin>:9 (plain)
  fix-webhooks: the input has no webhooks
exit_code: 0
