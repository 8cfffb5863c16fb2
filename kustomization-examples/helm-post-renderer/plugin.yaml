apiVersion: v1
type: postrenderer/v1
name: fix-webhooks
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: fix-webhooks
