from ..real.conftest import helm, kustomize, running_server, server

__all__ = ["helm", "kustomize", "running_server", "server"]
