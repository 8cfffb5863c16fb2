"""What Kustomize will still do to the objects after a generator or the helm wrapper has run."""

from dataclasses import dataclass

from .webhook import Webhook

UNKNOWN_NAMESPACE = "?"


@dataclass
class Move:
    """A Kustomization's `namespace:`. Each `why_unsure` also says what the user can do."""

    namespace: str
    why_unsure: str = ""  # set where it cannot be known whether the move applies
    why_unsure_without_service: str = ""  # the same, for a Service that this run does not see


@dataclass
class LaterEdit:
    """A step whose effect only Kustomize can tell. An empty field stands for any."""

    origin: str
    may_move: bool = False  # the Service, to another namespace; else it edits webhooks
    kind: str = ""
    name: str = ""
    webhook: str = ""

    def may_edit(self, webhook: Webhook) -> bool:
        return (
            not self.may_move
            and self.kind in ("", webhook.owner.kind)
            and (not self.name or webhook.owner.name in self.name)  # it may have gained a prefix
            and self.webhook in ("", webhook.name)
        )
