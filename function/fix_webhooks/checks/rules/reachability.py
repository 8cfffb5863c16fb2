"""Endpoints that the API server cannot reach."""

from collections.abc import Iterator

from ...model.backend import Backend
from ...model.endpoint import SERVICE, Endpoint
from ...model.readiness import Readiness
from ...model.webhook import Webhook
from ...model.workload import containers
from ..rule import Hit, hit, rule
from ..survey import Survey

_OPEN_ON_GKE = ("443", "10250")


@rule(
    "no-backend",
    "error",
    summary="In a cluster, the Service that an endpoint calls is gone, or has no ready "
    "endpoint. A warning if it fails open.",
    why="Every call fails, so requests are all denied or all admitted unchecked.",
    remedy="Bring the backend's pods back, or delete what an uninstalled product left behind.",
)
def no_backend(survey: Survey) -> Iterator[Hit]:
    readiness = Readiness(survey.install)
    for endpoint, backend in survey.served_endpoints():
        if fault := readiness.fault(endpoint, backend):
            # A live policy is final, whatever a controller is known to write later.
            is_open = isinstance(endpoint, Webhook) and endpoint.failure_policy != "Fail"
            message = f"fails {'open' if is_open else 'closed'}, and its Service {backend} {fault}"
            found = hit(endpoint, message, *SERVICE)
            found.severity = "warning" if is_open else None
            yield found


@rule(
    "firewalled-port",
    "warning",
    summary="With platform: gke, an endpoint's pods listen on a port other than 443 and 10250.",
    why="By default, the firewall of a private GKE cluster lets the control plane reach no other "
    "port, so every call times out.",
    remedy="Have the backend listen on 10250, or add a firewall rule from the control plane's "
    "range to that port of the nodes.",
)
def firewalled_port(survey: Survey) -> Iterator[Hit]:
    if survey.install.settings.platform != "gke":
        return
    reported = set()
    for endpoint, backend in survey.served_endpoints():
        key = endpoint.owner, str(backend), endpoint.port
        if not endpoint.service.exists or key in reported:
            continue
        reported.add(key)
        ports = _pod_ports(survey, endpoint, backend)
        if closed := ", ".join(sorted(ports.difference(_OPEN_ON_GKE))):
            yield hit(endpoint, f"is served on port {closed} of the pods of {backend}", *SERVICE)
        elif not ports:
            message = f"calls Service {backend}; cannot tell from the input which port its pods use"
            found = hit(endpoint, message, *SERVICE)
            found.severity = "info"
            yield found


def _pod_ports(survey: Survey, endpoint: Endpoint, backend: Backend) -> set[str]:
    offered = backend.service["spec"]["ports"].items() if backend.service else []
    called = [port for port in offered if port["port"].text() == str(endpoint.port)]
    targets = {port["targetPort"].text() or port["port"].text() for port in called}
    return set(filter(str.isdigit, targets)) | {
        port["containerPort"].text()
        for workload in survey.install.backends.workloads(backend)
        for container in containers(workload)
        for port in container["ports"].items()
        if port["name"].text() in targets
    }
