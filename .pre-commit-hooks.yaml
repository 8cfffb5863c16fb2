- id: fix-webhooks-check
  name: fix-webhooks check
  description: Finds admission webhooks that can deadlock a cluster, and other faults.
  language: python
  # A webhook and its backend are often in different files, so the whole repository is read.
  entry: fix-webhooks check .
  pass_filenames: false
  files: (?i)(\.(ya?ml|json)|(^|/)Kustomization)$
  exclude: (^|/)\.(?!fix-webhooks\.yaml$)
