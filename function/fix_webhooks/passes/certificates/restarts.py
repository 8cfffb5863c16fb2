"""Turns an annotation that restarts pods on every render into one that does so on a change."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from ...krm import Field, KrmError, KubeObject, Result
from ...model.install import Install
from ...model.inventory import Inventory
from ...model.references import may_share_namespace, names_of, used_by_pod
from ...model.secrets import REPLACES_RENDERED, contents
from ...model.workload import pod_template


def _pod_spec(obj: KubeObject) -> Field | None:
    """Also of a custom kind that has a Deployment's shape, such as a Rollout."""
    try:
        spec = pod_template(obj)["spec"]
        return spec if "containers" in spec else None
    except KrmError:
        return None


def is_restart_trigger(field: Field) -> bool:
    is_annotation = field.path[-3:-1] == ("metadata", "annotations") and field.exists
    return is_annotation and _pod_spec(field.owner) is not None


def replace_triggers(install: Install, triggers: list[Field]) -> Iterator[Result]:
    inventory = install.inventory
    sources = _by_name(inventory) if triggers else {}
    for trigger in triggers:
        spec = _pod_spec(trigger.owner)
        assert spec is not None
        used = {
            obj
            for reference in set(used_by_pod(spec))
            for obj in sources.get(reference, ())
            if may_share_namespace(inventory, obj, trigger.owner)
        }
        texts = sorted(json.dumps([obj.name, _content(obj)], sort_keys=True) for obj in used)
        trigger.set(hashlib.sha256("\n".join(texts).encode()).hexdigest())
        yield trigger.changed(
            f"the annotation {trigger.path[-1]} differed on every render; it is now a digest of "
            "the ConfigMaps and Secrets that the pods use"
        )


def _by_name(inventory: Inventory) -> dict[tuple[str, str], list[KubeObject]]:
    """A Certificate that the fix made stands for its Secret, whose name it has."""
    index: dict[tuple[str, str], list[KubeObject]] = {}
    issued = inventory.mentioning(REPLACES_RENDERED, "Certificate")
    for obj in (*inventory.deployed(inventory.of_kind("ConfigMap", "Secret")), *issued):
        for name in names_of(obj):
            kind = "ConfigMap" if obj.kind == "ConfigMap" else "Secret"
            index.setdefault((kind, name), []).append(obj)
    return index


def _content(obj: KubeObject) -> Any:
    if obj.kind == "Secret":
        return {str(field.path[-1]): content.hex() for field, content in contents(obj)}
    return [obj[section].value for section in ("data", "binaryData", "spec")]
