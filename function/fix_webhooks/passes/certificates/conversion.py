"""Works out how each endpoint's family of certificates goes to cert-manager, or why it cannot."""

import re
from dataclasses import dataclass, field

from ...krm import Field, KrmError, KubeObject, Result, format_path
from ...model.endpoint import CA_BUNDLE, Endpoint
from ...model.evidence import INJECT_FROM_CERTIFICATE, injectors
from ...model.families import Families, Family, host_of
from ...model.holders import Certificate, Holder, Piece
from ...model.install import Install
from ...model.lifecycle import Lifecycle
from ...model.references import may_share_namespace
from ...model.renders import spot
from ...model.secrets import contents
from ...model.x509 import may_sign
from .objects import CA_FILE, CERTIFICATE_FILE, KEY_FILE, Names
from .uses import Use, uses_of


@dataclass
class OldSecret:
    obj: KubeObject
    key: Piece | None  # None where it holds only the CA
    files: dict[str, str]  # each key's name under cert-manager; "" for the CA's private key
    uses: list[Use]
    hosts: list[str] = field(default_factory=list)  # of the endpoints that it serves


@dataclass
class Conversion:
    family: Family
    served: dict[Endpoint, Piece] = field(default_factory=dict)  # with each one's private key
    secrets: dict[KubeObject, OldSecret] = field(default_factory=dict)
    namespace: str = ""  # where the objects will be

    @property
    def main(self) -> KubeObject:
        """The Secret of the first endpoint, after which the CA is named."""
        return next(iter(self.served.values())).holder.owner


def plan_conversions(install: Install, families: Families) -> tuple[list[Conversion], list[Result]]:
    """Edits nothing, so that an error leaves nothing half done."""
    conversions: dict[Family, Conversion] = {}
    results: list[Result] = []
    for endpoint in install.endpoints():
        if key := families.serving_key(endpoint):
            family = families.of(key)
            conversions.setdefault(family, Conversion(family)).served[endpoint] = key
        elif key := families.mounted_key(endpoint):
            reason = (
                f"{endpoint.part} does not trust a certificate that can be read "
                f"in Secret/{key.holder.owner.name}"
            )
            results += _refusal(endpoint.at(*CA_BUNDLE), reason).results
    secrets = [secret for family in conversions for secret in family.secrets]
    uses = uses_of(install.inventory, secrets) if secrets else {}
    for conversion in conversions.values():
        try:
            _check_holders(install, conversion)
            _check_endpoints(install, conversion)
            _read_secrets(install, families, conversion, uses)
            _check_uses(conversion)
            _check_operator(install, conversion)
            conversion.namespace = _namespace(install, conversion)
        except KrmError as error:
            results += error.results
    return list(conversions.values()), results


def _refusal(where: Field, reason: str) -> KrmError:
    return where.error(
        f"{reason}, so cert-manager cannot take over. Use the setting previous in place of "
        "certificates: cert-manager; it keeps the chart's own certificates"
    )


def _check_holders(install: Install, conversion: Conversion) -> None:
    bundles = {spot(endpoint.ca_bundle) for endpoint in conversion.served}
    for holder in conversion.family.holders:
        if not holder.is_secret_entry and spot(holder.field) not in bundles:
            what = "a private key" if any(p.is_key for p in holder.pieces) else "a certificate"
            reason = f"{format_path(holder.field.path)} holds {what} of a webhook's CA"
            raise _refusal(holder.field, reason)
    secrets = conversion.family.secrets
    names: set[str] = set()
    for secret in secrets:
        if not may_share_namespace(install.inventory, secret, conversion.main):
            reason = f"it shares a CA with Secret/{conversion.main.name} in another namespace"
            raise _refusal(secret.root, reason)
        if secret.name in names:
            raise _refusal(secret.root, "it is in the input more than once")
        names.add(secret.name)
        for kind, name in Names(secret.name).all():
            namespace = install.inventory.namespace_of(secret)
            for taken in install.inventory.named(kind, name, namespace, near=secret):
                raise _refusal(taken.root, "its name is needed for a new object")


def _check_endpoints(install: Install, conversion: Conversion) -> None:
    """The injector writes one CA into every webhook of a configuration."""
    for owner in dict.fromkeys(e.owner for e in conversion.served if not e.skips_verification):
        for endpoint in install.endpoints_of(owner):
            if endpoint not in conversion.served:
                reason = f"{endpoint.part} has another CA than its neighbours, and would get theirs"
                raise _refusal(endpoint.field, reason)
        if writer := _other_writer(install, owner):
            raise _refusal(owner.root, f"its CA is already written at run time, by {writer}")


def _other_writer(install: Install, owner: KubeObject) -> str:
    """With their cert-manager option off, charts leave annotations that name no Certificate."""
    for annotation, value in injectors(owner).items():
        is_idle = not install.inventory.namesakes("Certificate", value.rpartition("/")[2])
        if not (annotation == INJECT_FROM_CERTIFICATE and is_idle):
            return annotation
    return "" if install.evidence.certgen_flags(owner) is None else "kube-webhook-certgen"


def _read_secrets(
    install: Install, families: Families, conversion: Conversion, uses: dict[KubeObject, list[Use]]
) -> None:
    family = conversion.family
    serving = {key.certificate for key in conversion.served.values()}
    leaves = {c for c in family.issuers if c in serving or not may_sign(c)}
    for secret in family.secrets:
        holders = []
        for entry, _ in contents(secret):
            holder = families.holders.get(spot(entry))
            if not holder or not holder.has_nothing_else or not _is_all_of(family, holder):
                reason = f"{format_path(entry.path)} is not from the webhook's CA, or not only"
                raise _refusal(entry, reason)
            holders.append(holder)
        key = next(
            (p for h in holders for p in h.pieces if p.is_key and p.certificate in leaves), None
        )
        files = _files(holders, key, leaves)
        conversion.secrets[secret] = OldSecret(secret, key, files, uses[secret])
    for endpoint, key in conversion.served.items():
        conversion.secrets[key.holder.owner].hosts.append(host_of(install, endpoint))


def _is_all_of(family: Family, holder: Holder) -> bool:
    return all(piece.certificate in family.issuers for piece in holder.pieces)


def _files(holders: list[Holder], key: Piece | None, leaves: set[Certificate]) -> dict[str, str]:
    files = {}
    own = key.certificate if key else None
    for holder in holders:
        first, *others = holder.pieces
        if others and any(piece.is_key for piece in holder.pieces):
            raise _refusal(holder.field, f"{holder.key} joins a private key and more in one file")
        if any(p.certificate in leaves and p.certificate != own for p in holder.pieces):
            reason = f"{holder.key} belongs to another certificate than this Secret's own"
            raise _refusal(holder.field, reason)
        if first.certificate != own:
            files[holder.key] = "" if first.is_key else CA_FILE
        else:
            files[holder.key] = KEY_FILE if first.is_key else CERTIFICATE_FILE
    # A certificate that is its own CA may be there under both names.
    copies = [name for name, file in files.items() if file == CERTIFICATE_FILE]
    as_ca = [name for name in copies if re.search(r"(?<![a-z])(root)?ca", name.lower())]
    return files | dict.fromkeys(as_ca if len(as_ca) < len(copies) else (), CA_FILE)


def _keys_used(secret: OldSecret, use: Use) -> list[str]:
    if use.is_one_key:
        return [use.source["key"].text()]
    return [item["key"].text() for item in use.source["items"].items()] or list(secret.files)


def _check_uses(conversion: Conversion) -> None:
    for secret in conversion.secrets.values():
        name = f"Secret/{secret.obj.name}"
        for use in secret.uses:
            path = format_path(use.name.path)
            if not use.can_follow:
                reason = f"{path} names {name}, and is neither a volume nor a reference to one key"
                raise _refusal(use.name, reason)
            for key in _keys_used(secret, use):
                if secret.files.get(key) == "":
                    raise _refusal(use.name, f"{path} uses the CA's private key, from {name}")
                if key not in secret.files:
                    raise _refusal(use.name, f"{path} asks for {key}, which {name} does not have")
            if _runs_first(use.name.owner):
                reason = f"it needs {name} as a hook, before any Certificate is applied"
                raise _refusal(use.name, reason)
        used = {secret.files[key] for use in secret.uses for key in _keys_used(secret, use)}
        if secret.key and KEY_FILE not in used:
            reason = "nothing in the input mounts its key, and what reads it would miss a new name"
            raise _refusal(secret.obj.root, reason)


def _check_operator(install: Install, conversion: Conversion) -> None:
    """An operator that may write the CA reads its key through the API, under a name of its own."""
    with_ca_key = [s.obj for s in conversion.secrets.values() if "" in s.files.values()]
    for endpoint in conversion.served if with_ca_key else ():
        if install.evidence.is_written_by_its_operator(endpoint):
            owner = f"{endpoint.owner.kind}/{endpoint.owner.name}"
            reason = (
                f"it holds the CA's private key, which the operator that writes {owner} may use"
            )
            raise _refusal(with_ca_key[0].root, reason)


def _runs_first(obj: KubeObject) -> bool:
    events = Lifecycle.of(obj).events
    return any(event.lower() in ("pre-install", "pre-upgrade", "presync") for event in events)


def _namespace(install: Install, conversion: Conversion) -> str:
    """As it will be once Kustomize has moved the backend."""
    namespace = install.inventory.namespace_of(conversion.main)
    for backend in map(install.backends.known, conversion.served):
        if backend and namespace in ("", backend.read_namespace):
            return backend.namespace
    move = install.context.move
    if move and not move.why_unsure:
        return move.namespace
    if not namespace:
        raise conversion.main.root.error(
            "has no namespace, which cert-manager's injector needs; give it with --namespace"
        )
    return namespace
