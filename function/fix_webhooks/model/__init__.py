"""What the manifests mean: webhooks, their backends, and who writes to them. No edits."""
