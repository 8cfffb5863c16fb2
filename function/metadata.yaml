# The entry for a KRM function catalog. A catalog prefixes the paths with the repository's URL.
image: fix-webhooks
description: >-
  Merge duplicate admission webhook configurations, keep a webhook from blocking its own pods,
  and delete the placeholders that cause drift.
tags:
  - mutator
  - validator
sourceURL: function
examplePackageURLs:
  - kustomization-examples/kpt
  - kustomization-examples/container
license: Apache-2.0
