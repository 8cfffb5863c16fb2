"""Lets kubectl reach the tests' own API server, and no other."""

import json


def kubectl_environment(server, folder, user=None):
    """With `user`, kubectl acts as that user, who has only the roles that a test binds."""
    cluster = {
        "server": f"https://127.0.0.1:{server.port}",
        "certificate-authority": str(server.folder / "apiserver.crt"),
    }
    credentials = {"token": server.token} | ({"as": user} if user else {})
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": credentials}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    path = folder / f"kubeconfig-{user or 'admin'}"
    path.write_text(json.dumps(config))
    return {"KUBECONFIG": str(path), "KUBECACHEDIR": str(folder / "kubectl-cache")}
