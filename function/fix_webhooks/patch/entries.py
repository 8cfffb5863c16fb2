"""From the objects that the fix changed to the entries of a `patches` list."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..krm import KrmError, KubeObject, Result, dump, format_path, printable
from ..model.identity import identity, is_cluster_scoped
from ..model.install import Install
from ..model.lifecycle import HELM_HOOK
from ..model.text import literal_regex
from .hosts import MARKER, Home
from .operations import operations

_OTHER_ROUTES = "use `fix-webhooks build`, or fix the rendered files with `fix-webhooks --write`"


@dataclass
class Patch:
    target: dict[str, str]
    operations: list[dict[str, Any]]
    reasons: list[str]

    def to_data(self) -> dict[str, Any]:
        comments = "".join(f"# {printable(reason)}\n" for reason in self.reasons)
        return {"target": self.target, "patch": MARKER + comments + dump(self.operations)}


def target_of(obj: KubeObject) -> dict[str, str]:
    namespace = "" if is_cluster_scoped(obj) else obj.namespace
    fields = {"kind": obj.kind, "name": obj.name, "namespace": namespace}
    return {key: literal_regex(value) for key, value in fields.items() if value}


class Patcher:
    """Made before the fix runs, so that it knows the objects as they were."""

    def __init__(
        self, install: Install, home: Home, originals: dict[KubeObject, KubeObject]
    ) -> None:
        self._home = home
        self._originals = originals
        inventory = install.inventory
        groups: dict[tuple[str, ...], list[KubeObject]] = {}
        for obj in inventory.objects:
            if obj.kind and obj.name:
                groups.setdefault(identity(inventory, obj), []).append(obj)
        repeated = (inventory.deployed(group) for group in groups.values() if group[1:])
        self._copies = {obj: group for group in repeated if group[1:] for obj in group}
        if errors := list(self._beyond_a_patch(install)):
            raise KrmError.of(errors)

    def _beyond_a_patch(self, install: Install) -> Iterator[Result]:
        """Kustomize refuses these before it applies any patch."""
        for obj, copies in self._copies.items():
            seen = (
                [c for c in copies if not (self._home.is_helm_release and _is_hook(c))]
                if obj is copies[0]
                else []
            )
            if seen[1:]:
                message = f"has a copy at {seen[0].place}, and a patch cannot merge them"
                yield seen[1].root.result("error", f"{message}; {_OTHER_ROUTES}")
        for config in install.inventory.configurations:
            for field, _ in config.repeated_keys():
                message = (
                    f"{format_path(field.path)} is written twice, and a patch cannot remove one"
                )
                yield field.result("error", f"{message}; {_OTHER_ROUTES}")

    def patches(self, results: list[Result]) -> tuple[list[Patch], list[Result]]:
        reasons: dict[KubeObject, list[str]] = {}
        for result in results:
            if result.is_change and isinstance(result.subject, KubeObject):
                reasons.setdefault(result.subject, []).append(result.message)
        patches, warnings = [], []
        for obj, why in reasons.items():
            original = self._originals[obj]
            target = target_of(original)
            hooks = [c for c in self._copies.get(obj, [obj]) if _is_hook(self._originals[c])]
            if self._home.is_helm_release and obj in hooks:
                can_single_out = len(hooks) == 1
                outcome = "may not reach it" if can_single_out else "cannot tell it from its copies"
                message = f"is a hook that needs a change, and a post-renderer {outcome}"
                warnings.append(
                    obj.root.result("warning", f"{message}; to be sure, {_OTHER_ROUTES}")
                )
                if not can_single_out:
                    continue
            if obj in self._copies:
                target["annotationSelector"] = HELM_HOOK if obj in hooks else f"!{HELM_HOOK}"
            patches.append(
                Patch(target, list(operations(original.root.value, obj.root.value)), why)
            )
        return patches, warnings


def _is_hook(obj: KubeObject) -> bool:
    return HELM_HOOK in obj.annotations
