"""Whether anything answers an endpoint in a live cluster, or in a dump of one."""

from .backend import Backend
from .coverage import coverage_of
from .endpoint import Endpoint
from .install import Install

SERVICES = "services"
SLICES = "endpointslices.discovery.k8s.io"


class Readiness:
    def __init__(self, install: Install) -> None:
        self._coverage = coverage_of(install)
        self._is_ready: dict[tuple[str, str], bool] = {}
        for found in install.inventory.of_kind("EndpointSlice"):
            if found["metadata"]["uid"]:  # only a live object has one
                key = found.namespace, found.labels.get("kubernetes.io/service-name", "")
                states = (e.at("conditions", "ready") for e in found["endpoints"].items())
                is_ready = any(state.boolean(default=True) for state in states)
                self._is_ready[key] = is_ready or self._is_ready.get(key, False)

    def fault(self, endpoint: Endpoint, backend: Backend) -> str:
        """What is wrong with the Service. Empty also where that cannot be told."""
        if self._was_listed(SERVICES, backend):
            if not backend.service:
                return "does not exist"
            ports = [port["port"].integer() for port in backend.service["spec"]["ports"].items()]
            if endpoint.service.exists and endpoint.port not in ports:
                return f"has no port {endpoint.port}"
        may_be_unseen = not (backend.service and self._was_listed(SLICES, backend))
        is_ready = self._is_ready.get((backend.namespace, backend.name), may_be_unseen)
        return "" if is_ready else "has no ready endpoint"

    def _was_listed(self, resource: str, backend: Backend) -> bool:
        coverage = self._coverage
        return coverage.is_cluster and (resource, backend.namespace) not in coverage.refused
