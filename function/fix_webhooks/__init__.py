"""Makes third-party admission webhooks safe to deploy through GitOps."""

__version__ = "0.1.0"
