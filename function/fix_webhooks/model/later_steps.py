"""The later steps of a kustomization of which a little more is known."""

from dataclasses import dataclass

from .later import LaterEdit


@dataclass
class PolicyEdit(LaterEdit):
    """It sets `failurePolicy` to something other than `Ignore`."""


@dataclass
class NamespaceEdit(LaterEdit):
    """It moves every Service to `namespace`."""

    may_move: bool = True
    namespace: str = ""


@dataclass
class NameEdit(LaterEdit):
    """It renames a configuration, so the name that a later step gives rules nothing out."""


@dataclass
class SelectorEdit(LaterEdit):
    """It replaces or removes the terms of one of a webhook's selectors."""

    selector: str = ""
    value: object = None

    def writes(self, part: object) -> bool:
        return _holds(self.value, part)


def _holds(value: object, part: object) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value == part or any(_holds(item, part) for item in inner)
