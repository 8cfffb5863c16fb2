"""Certificates that a chart makes at render time, and all that changes along with them."""

import base64
import re
from collections.abc import Iterator

from ..krm import Field, KubeObject
from ..model.backend import Backend
from ..model.install import Install
from ..model.webhook import is_placeholder_ca
from ..model.workload import mounted_secrets, pod_template
from ..model.writers import CA_BUNDLE
from .change import Change
from .forecast import position

RENDERING = "helm template, which makes a new certificate on every render"
LASTING_CURE = (
    "the chart makes a new certificate on every render. Keep the rules for the CAs and the Secret "
    "together: a CA that does not match the Secret fails every call. The lasting cure is the "
    "chart's cert-manager option, or rendering once and committing the result"
)
_KEY_FILE = re.compile(r".*\.(crt|key|pem)")
# A checksum that is named after something else is left to show its real changes.
_RESTART_TRIGGER = re.compile(r"rollme|(?=.*(checksum|hash)).*(cert|tls|secret|webhook|/config$)")


def rendered_certificates(install: Install) -> Iterator[Change]:
    """A CA counts as rendered if the input has its Secret too. Alone, it is the user's own."""
    inventory = install.inventory
    by_certificate: dict[bytes, list[KubeObject]] | None = None
    done: set[KubeObject] = set()
    for webhook in install.webhooks():
        ca_bundle = webhook.field.at(*CA_BUNDLE)
        if is_placeholder_ca(ca_bundle):
            continue
        if by_certificate is None:
            by_certificate = {}
            for secret in inventory.deployed(inventory.of_kind("Secret")):
                for _, content in _contents(secret):
                    if content:
                        by_certificate.setdefault(content, []).append(secret)
        backend = install.backends.find(webhook)
        workloads = install.backends.workloads(backend) if isinstance(backend, Backend) else []
        mounted = [
            secret
            for workload in workloads
            for name in mounted_secrets(workload)
            for secret in inventory.named("Secret", name, inventory.namespace_of(workload))
            if _is_serving_certificate(secret)
        ]
        # One holder is kept as the sign; the webhooks that share this CA skip the others.
        holders = by_certificate.get(_decoded(ca_bundle.text()), [])
        secrets = [*mounted, *holders]
        del holders[1:]
        if not secrets:
            continue
        yield Change(webhook.config, RENDERING, CA_BUNDLE, position(webhook))
        for obj in (*secrets, *workloads):
            if obj not in done:
                done.add(obj)
                for field in _key_material(obj) if obj.kind == "Secret" else _triggers(obj):
                    path = tuple(map(str, field.path))
                    yield Change(obj, RENDERING, path, namespace=inventory.namespace_of(obj))


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text).strip()
    except ValueError:
        return b""


def _contents(secret: KubeObject) -> Iterator[tuple[Field, bytes]]:
    for key, text in secret["data"].text_map().items():
        yield secret["data"][key], _decoded(text)
    for key, text in secret["stringData"].text_map().items():
        yield secret["stringData"][key], text.encode().strip()


def _key_material(secret: KubeObject) -> Iterator[Field]:
    for field, content in _contents(secret):
        if content.startswith(b"-----BEGIN") or _KEY_FILE.fullmatch(str(field.path[-1])):
            yield field
            if field.path[0] == "stringData":  # the server stores it under data
                yield secret["data"][str(field.path[-1])]


def _is_serving_certificate(secret: KubeObject) -> bool:
    """A certificate with its key. A CA alone is a trust store, which the user supplies."""
    return len([field for field in _key_material(secret) if field.value]) > 1


def _triggers(workload: KubeObject) -> Iterator[Field]:
    for metadata in (workload["metadata"], pod_template(workload)["metadata"]):
        annotations = metadata["annotations"]
        yield from (annotations[k] for k in annotations.mapping() if _RESTART_TRIGGER.match(k))
