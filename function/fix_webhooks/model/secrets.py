"""The Secrets that hold an endpoint's certificate. No value of one may reach a message."""

import binascii
import re
from collections.abc import Iterator
from functools import cached_property

from ..krm import Field, KubeObject
from .backend import Backends
from .endpoint import Endpoint
from .inventory import Candidates, Inventory
from .workload import mounted_secrets

# On a Certificate that the fix made: the Secret that the chart rendered is now cert-manager's.
REPLACES_RENDERED = "fix-webhooks.fn/replaces-rendered"

_KEY_FILE = re.compile(r".*\.(crt|key|pem)")


def decoded(text: str) -> bytes:
    """Base64, as in `caBundle` and a Secret's `data`. Empty if it is not valid."""
    try:
        return binascii.a2b_base64(text).strip()
    except ValueError:
        return b""


def contents(secret: KubeObject) -> Iterator[tuple[Field, bytes]]:
    for key, text in secret["data"].text_map().items():
        yield secret["data"][key], decoded(text)
    for key, text in secret["stringData"].text_map().items():
        yield secret["stringData"][key], text.encode().strip()


def key_material(secret: KubeObject) -> Iterator[tuple[Field, bytes]]:
    """The entries that hold a certificate or a key."""
    for field, content in contents(secret):
        if content.startswith(b"-----BEGIN") or _KEY_FILE.fullmatch(str(field.path[-1])):
            yield field, content


class Secrets:
    def __init__(self, inventory: Inventory, backends: Backends) -> None:
        self._inventory = inventory
        self._backends = backends

    def mounted_by(self, workload: KubeObject) -> list[KubeObject]:
        names = mounted_secrets(workload)
        return [s for name in names for s in self._backends.referred_to("Secret", name, workload)]

    def serving(self, endpoint: Endpoint) -> list[KubeObject]:
        """Those that the backend mounts with a certificate and its key.

        A CA alone is a trust store, which the user supplies.
        """
        mounted = (s for w in self._backends.workloads_of(endpoint) for s in self.mounted_by(w))
        return [
            secret
            for secret in dict.fromkeys(mounted)
            if sum(bool(content) for _, content in key_material(secret)) > 1
        ]

    def holding_ca(self, endpoint: Endpoint) -> list[KubeObject]:
        holders = self._by_content.get(decoded(endpoint.ca_bundle.text()))
        return holders.near(endpoint.owner) if holders else []

    def rendered_with(self, endpoint: Endpoint) -> KubeObject | None:
        """A CA came from the chart if its Secret is in the input. Alone, it is the user's own."""
        if not endpoint.has_ca:
            return None
        return next(iter(self.serving(endpoint) or self.holding_ca(endpoint)), None)

    @cached_property
    def _by_content(self) -> dict[bytes, Candidates]:
        inventory = self._inventory
        index: dict[bytes, Candidates] = {}
        for secret in inventory.deployed(inventory.of_kind("Secret")):
            for content in {content for _, content in contents(secret) if content}:
                index.setdefault(content, Candidates(inventory)).add(secret)
        return index
