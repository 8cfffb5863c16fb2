stdin: |
  a: {<<: 1}
stderr: |
  fix-webhooks: error: <stdin>:1: invalid YAML: << needs a mapping
exit_code: 1
