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
