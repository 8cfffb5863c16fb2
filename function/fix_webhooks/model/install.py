"""Everything that a pass or a rule needs to know about one run."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Field, KubeObject
from ..settings import Settings
from .backend import Backends, Move
from .inventory import Inventory
from .webhook import Webhook
from .writers import Signs, effective_policy


class Install:
    def __init__(self, inventory: Inventory, settings: Settings, move: Move | None = None) -> None:
        self.inventory = inventory
        self.settings = settings
        self.backends = Backends(inventory, move)
        self.signs = Signs(inventory, self.backends, settings.platform)
        # The webhooks, by configuration and name, that this run took out of a post-install hook.
        self.promoted: set[tuple[KubeObject, str]] = set()

    def entries(self) -> Iterator[Field]:
        for config in self.inventory.configurations():
            yield from config["webhooks"].items()

    def webhooks(self) -> Iterator[Webhook]:
        return map(Webhook, self.entries())

    def fails_closed(self, webhook: Webhook) -> bool:
        """As written, or once a Job or a controller has patched it."""
        return (
            webhook.failure_policy == "Fail" or effective_policy(self.signs, webhook)[0] == "Fail"
        )
