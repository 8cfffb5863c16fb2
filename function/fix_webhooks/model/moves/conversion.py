"""A conversion webhook's Service. Kustomize itself mends the references of other endpoints."""

from ...krm import KubeObject
from ..endpoint import CRD, Endpoint
from ..evidence import INJECT_FROM_CERTIFICATE
from ..install import Install
from ..inventory import Candidates
from .certificates import Certificates, injected_from
from .renaming import Address, StaleReference


def stale_service(certificates: Certificates, endpoint: Endpoint) -> StaleReference | None:
    backend = certificates.install.backends.known(endpoint)
    field = endpoint.service
    if not (endpoint.owner.kind == CRD and backend and field.exists):
        return None
    old = Address(field["namespace"].text(), field["name"].text())
    if not certificates.renaming.is_final(endpoint.owner, old):
        return None
    services = [backend.service] if backend.service else _moved(certificates, endpoint, old)
    found = {certificates.renaming.address(service, old.namespace) for service in services}
    if len(found) != 1 or (new := found.pop()) == old:
        return None
    problem = f"called Service {old}, which has become {new}"
    return StaleReference(
        field, problem, [(field["namespace"], new.namespace), (field["name"], new.name)]
    )


def _moved(certificates: Certificates, endpoint: Endpoint, old: Address) -> list[KubeObject]:
    """A name that fits is not enough: its pods must have the certificate, or may write the CA."""
    install, owner = certificates.install, endpoint.owner
    inventory = install.inventory
    if install.evidence.has_operator_namespace(endpoint):
        return []
    likely = inventory.deployed(obj for obj in inventory.of_kind("Service") if old.name in obj.name)
    found = []
    for service in Candidates(inventory, likely).near(owner):
        backend = install.evidence.behind(service)
        if injected_from(owner, INJECT_FROM_CERTIFICATE):
            sources = certificates.sources(owner, backend)
            is_its_own = any(inventory.namespace_of(c) == backend.namespace for c in sources)
        else:
            is_beside = backend.namespace == old.namespace
            is_its_own = install.evidence.may_write(owner, backend) and (
                is_beside or _admits_the_group(install, service, owner)
            )
        witnesses = install.backends.workloads(backend)
        if is_its_own and certificates.renaming.was_at(old, service, witnesses):
            found.append(service)
    return found


def _admits_the_group(install: Install, service: KubeObject, crd: KubeObject) -> bool:
    group = crd["spec"]["group"].text()
    webhooks = (hook for hook in install.webhooks() if any(group in r.groups for r in hook.rules))
    return any(b.service is service for b in filter(None, map(install.backends.known, webhooks)))
