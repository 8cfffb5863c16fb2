"""Turns an annotation that restarts pods on every render into one that does so on a change."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from ...krm import Field, KrmError, KubeObject, Result
from ...model.install import Install
from ...model.inventory import Inventory
from ...model.references import ByName, used_by_pod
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
    sources = _sources(install.inventory) if triggers else {}
    for trigger in triggers:
        spec = _pod_spec(trigger.owner)
        assert spec is not None
        references = set(used_by_pod(spec))
        used = {obj for kind, name in references for obj in sources[kind].find(name, trigger.owner)}
        texts = sorted(json.dumps([obj.name, _content(obj)], sort_keys=True) for obj in used)
        trigger.set(hashlib.sha256("\n".join(texts).encode()).hexdigest())
        yield trigger.changed(
            f"the annotation {trigger.path[-1]} differed on every render; it is now a digest of "
            "the ConfigMaps and Secrets that the pods use"
        )


def _sources(inventory: Inventory) -> dict[str, ByName]:
    """A Certificate that the fix made stands for its Secret, whose name it has."""
    issued = inventory.mentioning(REPLACES_RENDERED, "Certificate")
    return {
        kind: ByName(inventory, inventory.deployed(inventory.of_kind(kind)) + others)
        for kind, others in (("ConfigMap", []), ("Secret", issued))
    }


def _content(obj: KubeObject) -> Any:
    if obj.kind == "Secret":
        return {str(field.path[-1]): content.hex() for field, content in contents(obj)}
    return [obj[section].value for section in ("data", "binaryData", "spec")]
