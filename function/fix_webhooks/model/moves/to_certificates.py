"""cert-manager's injection annotations, and a Certificate's `dnsNames` and `issuerRef`."""

import re
from collections.abc import Iterator

from ...krm import Field, KubeObject
from ..backend import Backend
from ..endpoint import Endpoint, covers
from ..evidence import INJECT_FROM_CERTIFICATE, INJECT_FROM_SECRET
from ..inventory import Candidates
from .certificates import Certificates, dns_names, injected_from, service_host
from .renaming import Address, Mend, StaleReference

_LONGEST_COMMON_NAME = 64


def stale_injections(
    certificates: Certificates, endpoint: Endpoint, backend: Backend
) -> Iterator[StaleReference]:
    owner = endpoint.owner
    for key in (INJECT_FROM_CERTIFICATE, INJECT_FROM_SECRET):
        old = injected_from(owner, key)
        if (
            old
            and not certificates.at(old, key, owner)
            and certificates.renaming.is_final(owner, old)
        ):
            sources = certificates.sources(owner, backend, key)
            # A source that is simply absent may come from another install.
            if shown := sources or _near_misses(certificates, owner, backend, key, old):
                names = {str(certificates.address(obj, key, backend)) for obj in shown}
                field = owner["metadata"]["annotations"][key]
                yield _misnamed(field, key, names, is_sure=bool(sources))


def _near_misses(
    certificates: Certificates, owner: KubeObject, backend: Backend, key: str, old: Address
) -> list[KubeObject]:
    inventory = certificates.install.inventory
    beside = certificates.beside(backend, key, owner)
    found = [obj for obj in beside if old.name in certificates.address(obj, key, backend).name]
    if key == INJECT_FROM_CERTIFICATE:
        found += Candidates(inventory, inventory.namesakes("Certificate", old.name)).near(owner)
        found += certificates.mounted(backend) if old.namespace == backend.read_namespace else []
    return found


def _misnamed(field: Field, label: str, names: set[str], *, is_sure: bool) -> StaleReference:
    others = " and ".join(sorted(names))
    mends: list[Mend] = [(field, others)] if is_sure and len(names) == 1 else []
    return StaleReference(field, f"{label} names {field.text()}, but the input has {others}", mends)


def stale_dns_names(
    certificates: Certificates, endpoint: Endpoint, backend: Backend
) -> Iterator[StaleReference]:
    # Where the input has other Services there, it is the endpoint that has the wrong name.
    others = certificates.install.inventory.in_namespace(backend.read_namespace, "Service")
    if not endpoint.service.exists or (others and not backend.service):
        return
    injected = certificates.sources(endpoint.owner, backend)
    leaves = [obj for obj in injected if obj["spec"]["isCA"].value is not True or dns_names(obj)]
    serving = list(dict.fromkeys([*leaves, *certificates.mounted(backend)]))
    host = service_host(backend)
    if any(covers(dns_names(certificate), host) for certificate in serving):
        return
    stale = [(obj, old) for obj in serving for old in certificates.former_addresses(obj, backend)]
    # With no injection, a Certificate that the backend mounts may be for something else.
    suspects = [obj for obj, _ in stale] or (serving if injected else [])
    if suspects and not re.search(r"[$_{]", " ".join(dns_names(suspects[0]))):  # no variable
        mends = _moved_names(*stale[0], backend) if len(stale) == 1 else []
        problem = f"dnsNames lacks {host}, which the API server verifies"
        yield StaleReference(suspects[0]["spec"]["dnsNames"], problem, mends)


def _moved_names(certificate: KubeObject, old: Address, backend: Backend) -> list[Mend]:
    def moved(name: str) -> str:
        labels = name.split(".")
        if labels[:3] != [old.name, old.namespace, "svc"][: len(labels)]:
            return name
        return ".".join([backend.name, backend.read_namespace][: len(labels)] + labels[2:])

    spec = certificate["spec"]
    names = list(dict.fromkeys([*map(moved, dns_names(certificate)), service_host(backend)]))
    common_name = moved(spec["commonName"].text())
    if common_name != spec["commonName"].text() and len(common_name) <= _LONGEST_COMMON_NAME:
        return [(spec["dnsNames"], names), (spec["commonName"], common_name)]
    return [(spec["dnsNames"], names)]


def stale_issuers(
    certificates: Certificates, endpoint: Endpoint, backend: Backend
) -> Iterator[StaleReference]:
    """From the backend's Certificates up to their CAs."""
    install = certificates.install
    inventory = install.inventory
    pending = [*certificates.sources(endpoint.owner, backend), *certificates.mounted(backend)]
    for certificate in pending:
        reference = certificate["spec"]["issuerRef"]
        kind = reference["kind"].text() or "Issuer"
        old = Address(inventory.namespace_of(certificate), reference["name"].text())
        is_global = kind == "ClusterIssuer"
        issuers = inventory.named(kind, old.name, old.namespace, near=certificate)
        if old.name and not (issuers or (is_global and inventory.namesakes(kind, old.name))):
            known = (
                inventory.of_kind(kind)
                if is_global
                else inventory.in_namespace(old.namespace, kind)
            )
            likely = inventory.deployed(obj for obj in known if old.name in obj.name)
            old = Address("", old.name)  # the reference has no namespace to go stale
            issuers = [o for o in likely if certificates.renaming.was_at(old, o, [certificate])]
            if issuers:
                yield _misnamed(
                    reference["name"], "issuerRef", {o.name for o in issuers}, is_sure=True
                )
        for issuer in issuers:
            secret = Address(
                inventory.namespace_of(certificate), issuer["spec"]["ca"]["secretName"].text()
            )
            cas = certificates.at(secret, INJECT_FROM_SECRET, certificate)
            pending += [ca for ca in cas if ca.kind == "Certificate" and ca not in pending]
