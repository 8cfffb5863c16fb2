"""Whether an object used to have another name or namespace."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...krm import Field, KubeObject
from ..backend import former_names
from ..install import Install

_RENAMING_KEYS = (
    *("namespace", "namePrefix", "nameSuffix", "replacements", "vars"),
    *("components", "transformers", "patches", "patchesStrategicMerge", "patchesJson6902"),
)
_KUSTOMIZE_ID = "kustomize.config.k8s.io/id"


@dataclass(frozen=True)
class Address:
    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


Mend = tuple[Field, str | list[str]]  # what to write where


@dataclass
class StaleReference:
    field: Field
    problem: str
    mends: list[Mend]  # empty if the input leaves a doubt about what is meant


class Renaming:
    def __init__(self, install: Install) -> None:
        self._install = install

    def address(self, obj: KubeObject, default_namespace: str) -> Address:
        return Address(self._install.inventory.namespace_of(obj) or default_namespace, obj.name)

    def is_final(self, obj: KubeObject, reference: Address | None = None) -> bool:
        """False for sources that Kustomize has yet to rename, whose references may be ahead."""
        if reference and not re.fullmatch(r"[a-z0-9./-]+", str(reference)):
            return False  # a variable that a later step fills
        context = self._install.context
        if context.move or any(edit.may_move for edit in context.later_edits):
            return False
        includers = self._install.inventory.tree.includers(obj)
        return not any(includer[key] for includer in includers for key in _RENAMING_KEYS)

    def was_at(
        self, old: Address, obj: KubeObject, witnesses: Sequence[KubeObject], name: str = ""
    ) -> bool:
        """`name` stands in for the object's own, if it is one that Kustomize does not change.

        Under Kustomize its own record decides. Elsewhere the name must be the old one, with a
        prefix and a suffix that the `witnesses` have too.
        """
        name = name or obj.name
        if _KUSTOMIZE_ID in obj.annotations:
            formers = former_names(obj)
            names = {former for former, _ in formers} if name == obj.name else {name}
            spaces = {namespace for former, namespace in formers if former}
            # Kustomize records `default` for an object that had no namespace.
            was_there = not old.namespace or spaces & {old.namespace, "default"}
            return old.name in names and bool(was_there)
        return any(
            all(w.name.startswith(name[:start]) and w.name.endswith(name[end:]) for w in witnesses)
            and (bool(witnesses) or name == old.name)
            for start, end in _occurrences(old.name, name)
        )


def _occurrences(part: str, whole: str) -> list[tuple[int, int]]:
    starts = (start for start in range(len(whole)) if whole.startswith(part, start))
    return [(start, start + len(part)) for start in starts]
