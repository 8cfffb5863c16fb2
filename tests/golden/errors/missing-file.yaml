args: absent.yaml
stderr: |
  fix-webhooks: error: absent.yaml: cannot be read: No such file or directory
exit_code: 2
