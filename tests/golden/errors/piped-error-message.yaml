stdin: |
  Error: repo example not found
stderr: |
  fix-webhooks: error: <stdin>: there are no manifests; did the step before this one fail?
exit_code: 1
