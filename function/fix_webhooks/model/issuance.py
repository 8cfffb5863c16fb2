"""What cert-manager writes before a backend has the Secret that the chart once rendered."""

from collections.abc import Iterator

from ..krm import KubeObject
from . import sent
from .backend import Backend, Backends
from .matcher import Action, writes
from .secrets import REPLACES_RENDERED
from .selector import NAME_LABEL, Labels
from .sparing import StartupRequest, is_named, is_owned_by
from .workload import mounted_secrets

_GROUP = "cert-manager.io"


def _life_of(resource: str) -> list[Action]:
    return [*writes(_GROUP, resource), ("UPDATE", _GROUP, f"{resource}/status")]


_WRITES = {
    "Certificate": _life_of("certificates"),
    "Issuer": _life_of("issuers"),
    "CertificateRequest": _life_of("certificaterequests"),
    "Secret": writes("", "secrets"),
}
ISSUANCE_ACTIONS = [action for actions in _WRITES.values() for action in actions]
_OF_ITS_SECRETS = {"controller.cert-manager.io/fao": "true"}


def may_wait_for_cert_manager(backends: Backends) -> bool:
    return backends.any_certificate_has(REPLACES_RENDERED)


def issuance_requests(
    backends: Backends, backend: Backend, namespace: Labels
) -> Iterator[StartupRequest]:
    for obj in _issuing_chain(backends, backend):
        yield from _writes_of(obj.kind, namespace, obj.name, obj.labels, is_named(obj.name))
        if obj.kind == "Certificate":
            secret, owned = obj["spec"]["secretName"].text(), is_owned_by(obj.kind, obj.name)
            labels = obj["spec"].at("secretTemplate", "labels").text_map() | _OF_ITS_SECRETS
            yield from _writes_of("Secret", namespace, secret, labels, is_named(secret))
            yield from _writes_of("CertificateRequest", namespace, None, obj.labels, owned, obj)
            # The next private key waits in a Secret with a generated name.
            labels = obj.labels | _OF_ITS_SECRETS | {f"{_GROUP}/next-private-key": "true"}
            yield from _writes_of("Secret", namespace, None, labels, owned, obj)


def _issuing_chain(backends: Backends, backend: Backend) -> list[KubeObject]:
    """Each mounted Certificate, its Issuer, that one's own Certificate, and so on."""
    namespace = backend.read_namespace
    chain = [
        certificate
        for workload in backends.workloads(backend)
        for secret in mounted_secrets(workload)
        for certificate in backends.certificates_for(secret, namespace, near=workload)
        if REPLACES_RENDERED in certificate.annotations
    ]
    for obj in chain:
        spec, found = obj["spec"], []
        if obj.kind == "Issuer":
            found = backends.certificates_for(spec.at("ca", "secretName").text(), namespace, obj)
        elif spec.at("issuerRef", "kind").text() in ("", "Issuer"):
            found = backends.referred_to("Issuer", spec.at("issuerRef", "name").text(), obj)
        chain += [each for each in found if each not in chain]
    return list(dict.fromkeys(chain))


def _writes_of(
    kind: str,
    namespace: Labels,
    name: str | None,
    labels: Labels,
    mark: str,
    owner: KubeObject | None = None,
) -> Iterator[StartupRequest]:
    owners = owner and [{"apiVersion": owner.api_version, "kind": owner.kind, "name": owner.name}]
    unknown = sent.OF_AN_OUTLINE | {"metadata.annotations", "metadata.generateName"}
    for action in _WRITES[kind]:
        obj = {"apiVersion": f"{action[1]}/v1".lstrip("/"), "kind": kind} | sent.outline(
            action, namespace[NAME_LABEL], name=name, labels=dict(labels), ownerReferences=owners
        )
        yield StartupRequest(
            action,
            namespace,
            labels,
            name=name,
            object=obj,
            unknown=unknown if name else unknown | {"metadata.name"},
            why_unknown="that is up to cert-manager",
            mark=mark,
        )
