"""Everything that a pass or a rule needs to know about one run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from ..krm import KubeObject, ResourceList, Stream
from ..settings import SettingValues
from .backend import Backend, Backends
from .endpoint import Endpoint, endpoint_of
from .evidence import Evidence
from .file_tree import Files, FileTree
from .inventory import Inventory
from .later import LaterEdit, Move
from .secrets import Secrets
from .webhook import Webhook, is_configuration
from .writers import effective_policy


@dataclass
class Context:
    """What is known of a run beside its objects and its settings."""

    namespace: str = ""  # of the objects that name none
    files: Files = field(default_factory=Files)
    is_preview: bool = False  # no manifests are printed, so unlisted files count too
    move: Move | None = None
    later_edits: Sequence[LaterEdit] = ()
    again: Sequence[Stream] | None = None  # a second render of the same input
    previous: Stream | None = None  # the file that the setting names
    now: datetime = field(default_factory=lambda: datetime.now(UTC))


class Install:
    def __init__(self, resources: ResourceList, settings: SettingValues, context: Context) -> None:
        self.resources = resources
        self.settings = settings
        self.context = context
        # The webhooks, by configuration and name, that this run took out of a post-install hook.
        self.promoted: set[tuple[KubeObject, str]] = set()
        # The objects that the fix would refuse, where a command goes on with the others.
        self.set_aside: set[KubeObject] = set()
        self.reindex()

    def reindex(self) -> None:
        """Forgets all that was worked out from the objects. The pass runner calls it."""
        context = self.context
        objects = [obj for obj in self.resources.items if obj not in self.set_aside]
        tree = FileTree(objects, context.files)
        self.inventory = Inventory(
            objects, tree, context.namespace, includes_unlisted=context.is_preview
        )
        self.backends = Backends(self.inventory, context.move)
        self.evidence = Evidence(self.inventory, self.backends, self.settings.platform)
        self.secrets = Secrets(self.inventory, self.backends)
        self._endpoints: dict[KubeObject, list[Endpoint]] = {}

    def endpoint_owners(self) -> list[KubeObject]:
        return self.inventory.configurations + self.inventory.other_endpoint_owners

    def endpoints_of(self, owner: KubeObject) -> list[Endpoint]:
        if owner not in self._endpoints:
            if is_configuration(owner):
                self._endpoints[owner] = [Webhook(entry) for entry in owner["webhooks"].items()]
            else:
                self._endpoints[owner] = [found] if (found := endpoint_of(owner)) else []
        return self._endpoints[owner]

    def endpoints(self) -> list[Endpoint]:
        return [found for owner in self.endpoint_owners() for found in self.endpoints_of(owner)]

    def webhooks_of(self, config: KubeObject) -> list[Webhook]:
        return [found for found in self.endpoints_of(config) if isinstance(found, Webhook)]

    def webhooks(self) -> list[Webhook]:
        return [found for c in self.inventory.configurations for found in self.webhooks_of(c)]

    def read_whole(self, endpoint: Endpoint) -> Backend | None:
        """Raises the error of a field that cannot be read. Returns the backend, if it is known."""
        if isinstance(endpoint, Webhook):
            _ = endpoint.failure_policy, endpoint.rules
            _ = endpoint.namespace_selector, endpoint.object_selector
        return self.backends.known(endpoint)

    def fails_closed(self, endpoint: Endpoint) -> bool:
        """As written, or once a Job or a controller has patched it."""
        if not isinstance(endpoint, Webhook):
            return True
        is_closed = endpoint.failure_policy == "Fail"
        return is_closed or effective_policy(self.evidence, endpoint)[0] == "Fail"
