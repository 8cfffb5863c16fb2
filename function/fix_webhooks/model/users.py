"""Who sends the cluster's own requests, where each controller has its own account."""

SCHEDULER = "system:kube-scheduler"
KUBELET = "system:node:some-node"
CONTROLLER_MANAGER = "system:kube-controller-manager"


def controller(name: str) -> str:
    return f"system:serviceaccount:kube-system:{name}-controller"


_SENDERS = {
    "pods": controller("replicaset"),
    "pods/binding": SCHEDULER,
    "replicasets": controller("deployment"),
    "endpoints": controller("endpoint"),
    "endpointslices": controller("endpointslice"),
    **dict.fromkeys(("pods/status", "nodes", "nodes/status", "serviceaccounts/token"), KUBELET),
    **dict.fromkeys(
        ("tokenreviews", "subjectaccessreviews", "certificatesigningrequests"), KUBELET
    ),
}
_LEASE_HOLDERS = {"kube-system": CONTROLLER_MANAGER, "kube-node-lease": KUBELET}


def usual_sender(action: tuple[str, str, str], namespace: str | None) -> str | None:
    """None for what people and their tools write."""
    return _LEASE_HOLDERS.get(namespace or "") if action[2] == "leases" else _SENDERS.get(action[2])


def groups_of(user: str) -> list[str] | None:
    """None for a person, whose groups only the cluster knows."""
    if user.startswith("system:serviceaccount:"):
        namespace = user.split(":")[2]
        own = ["system:serviceaccounts", f"system:serviceaccounts:{namespace}"]
    elif user.startswith("system:node:"):
        own = ["system:nodes"]
    elif user in (SCHEDULER, CONTROLLER_MANAGER):
        own = []
    else:
        return None
    return [*own, "system:authenticated"]
