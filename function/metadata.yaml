# Not yet a whole entry for the KRM function catalog, which needs `emails`, and full URLs in place
# of these paths.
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
