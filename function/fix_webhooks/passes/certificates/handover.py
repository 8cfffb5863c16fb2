"""Carries out a conversion: adds cert-manager's objects, and points everything at them."""

from collections.abc import Container, Iterator
from typing import Any

from ...krm import KubeObject, Result
from ...model.endpoint import CA_BUNDLE
from ...model.evidence import INJECT_FROM_CERTIFICATE
from ...model.install import Install
from ...model.lifecycle import SYNC_WAVE, as_weight
from ...model.renders import Spot
from ...model.secrets import REPLACES_RENDERED
from .conversion import Conversion, OldSecret
from .objects import API_VERSION, CA_FILE, CERTIFICATE_FILE, KEY_FILE, Names, ca_spec, leaf_spec
from .uses import Use

# Annotations that say where an object goes, and so hold for what replaces it.
_DESTINATIONS = ("configsync.gke.io/", "configmanagement.gke.io/")
_SAME_FILES = {name: name for name in (CERTIFICATE_FILE, KEY_FILE, CA_FILE)}


def hand_over(
    install: Install, conversion: Conversion, changing: Container[Spot]
) -> Iterator[Result]:
    _add_objects(install, conversion, changing)
    for secret in conversion.secrets.values():
        issued = Names((secret.obj if secret.key else conversion.main).name).issued
        for use in secret.uses:
            _redirect(use, secret, issued)
            yield use.name.changed(f"uses Secret/{issued} in place of Secret/{secret.obj.name}")
        successor = issued if secret.key else Names(conversion.main.name).ca
        yield secret.obj.root.changed(f"replaced by cert-manager's Certificate/{successor}")
        secret.obj.remove()
    sources: dict[KubeObject, str] = {}
    for endpoint, key in conversion.served.items():
        if not endpoint.skips_verification:
            sources.setdefault(endpoint.owner, Names(key.holder.owner.name).issued)
            yield endpoint.changed("now gets its CA from cert-manager's injector", *CA_BUNDLE)
            endpoint.ca_bundle.delete()
    for owner, name in sources.items():
        owner.set_metadata("annotations", INJECT_FROM_CERTIFICATE, f"{conversion.namespace}/{name}")


def _add_objects(install: Install, conversion: Conversion, changing: Container[Spot]) -> None:
    secrets = conversion.secrets.values()
    users = [use.name.owner for secret in secrets for use in secret.uses]
    # Argo CD waits for each wave, so nothing that needs a Secret may come before it.
    waves = (obj.annotations.get(SYNC_WAVE, "") for obj in (*conversion.secrets, *users))
    wave = min(map(as_weight, waves))

    def add(after: KubeObject, like: KubeObject, kind: str, name: str, spec: Any) -> KubeObject:
        labels = like.labels.items()
        annotations = {k: v for k, v in like.annotations.items() if k.startswith(_DESTINATIONS)}
        metadata = {
            "name": name,
            "namespace": like.namespace,
            "labels": {
                k: v for k, v in labels if (like, ("metadata", "labels", k)) not in changing
            },
            "annotations": annotations | ({SYNC_WAVE: str(wave)} if wave else {}),
        }
        metadata = {key: value for key, value in metadata.items() if value}
        data = {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec}
        return install.resources.add(data, after=after)

    main = conversion.main
    names = Names(main.name)
    leaves = [s.key.certificate for s in secrets if s.key and s.key.certificate]
    # The CA takes the place of the old one, so that a listed file does not end up empty.
    home = next((secret.obj for secret in secrets if not secret.key), main)
    last = add(home, main, "Issuer", names.self_signed, {"selfSigned": {}})
    last = add(last, main, "Certificate", names.ca, ca_spec(names, leaves))
    last = add(last, main, "Issuer", names.ca, {"ca": {"secretName": names.ca}})
    for secret in secrets:
        if secret.key:
            own = Names(secret.obj.name)
            spec = leaf_spec(own, secret.key, secret.hosts, names.ca)
            after = last if secret.obj is home else secret.obj
            certificate = add(after, secret.obj, "Certificate", own.issued, spec)
            certificate.set_metadata("annotations", REPLACES_RENDERED, secret.obj.name)


def _redirect(use: Use, secret: OldSecret, issued: str) -> None:
    source = use.source
    use.name.set(issued)
    if source["optional"].value is True:
        del source["optional"]  # the pod must wait for the Secret
    if use.is_one_key or source["items"]:
        for item in [source] if use.is_one_key else source["items"].items():
            if item["key"] != (file := secret.files[item["key"].text()]):
                item["key"] = file
    elif secret.files != _SAME_FILES:
        source["items"] = [{"key": file, "path": old} for old, file in secret.files.items()]
