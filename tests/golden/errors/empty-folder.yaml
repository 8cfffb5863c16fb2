args: docs
files:
  docs/a.txt: |
    a
stderr: |
  fix-webhooks: error: docs: this folder has no .yaml, .yml or .json file
exit_code: 2
