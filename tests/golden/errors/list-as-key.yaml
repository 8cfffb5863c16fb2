stdin: |
  [a]: b
stderr: |
  fix-webhooks: error: <stdin>:1: a key is a list or a mapping, which Kubernetes cannot read
exit_code: 1
