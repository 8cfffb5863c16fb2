stdin: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
stderr: |
  fix-webhooks: error: <stdin>:3: invalid YAML: could not find expected ':'; there is a non-breaking space in or above this line
exit_code: 1
