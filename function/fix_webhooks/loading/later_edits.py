"""The steps of a kustomization that may move a Service or edit a webhook after this run.

It only rules steps out. What one of the others does is for the real Kustomize to tell.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..krm import Field, KubeObject
from ..model.later import LaterEdit
from ..model.later_renames import later_renames
from ..model.later_steps import NameEdit, NamespaceEdit, PolicyEdit, SelectorEdit
from ..model.webhook import CONFIGURATION_KINDS
from ..settings import KIND
from .kustomization import Kustomization

_HARMLESS_BUILTINS = {
    *("AnnotationsTransformer", "HashTransformer", "ImageTagTransformer", "LabelTransformer"),
    *("PrefixSuffixTransformer", "PrefixTransformer", "SuffixTransformer"),
    *("ReplicaCountTransformer", "SortOrderTransformer"),
}
# The fields of a webhook that have no bearing on what it intercepts, or on how it fails.
_HARMLESS_FIELDS = {
    "timeoutSeconds",
    "sideEffects",
    "admissionReviewVersions",
    "reinvocationPolicy",
}
_SELECTORS = ("namespaceSelector", "objectSelector")
_MOST_LEVELS = 20


def later_edits(
    kustomization: Kustomization, earlier: Iterable[LaterEdit] = (), level: int = 0
) -> list[LaterEdit]:
    """Its steps, after the `earlier` ones. A transformer of ours mends all that came before it.

    The kustomization's own `namespace` is not among them.
    """
    edits = list(earlier)
    for entry in kustomization["components"].items():
        component = Kustomization.find(kustomization.path(entry.text()))
        if component is None or level > _MOST_LEVELS:
            edits += _anything(f"the Component at {entry.place}")
        else:
            edits = later_edits(component, [*edits, *_move_by(component)], level + 1)
    for key in ("patchesStrategicMerge", "patches", "patchesJson6902"):
        for entry in kustomization[key].items():
            edits += _of_patch(kustomization, entry, f"the patch at {entry.place}")
    edits += later_renames(kustomization)
    edits += _of_replacements(kustomization, kustomization["replacements"])
    for entry in kustomization["transformers"].items():
        stream = kustomization.read(entry.text())
        if stream is None:
            edits += _anything(f"the transformer at {entry.place}")
        for config in stream.objects if stream else ():
            edits = [] if is_ours(config) else [*edits, *_of_transformer(kustomization, config)]
    return edits


def through_overlays(
    kustomization: Kustomization, edits: list[LaterEdit], build: list[Kustomization], level: int = 0
) -> list[LaterEdit]:
    """`edits`, and those of each kustomization of the `build` that includes this one."""
    parents = [other for other in build if other.includes(kustomization)]
    if not parents or level > _MOST_LEVELS:
        if any(isinstance(edit, NameEdit) for edit in edits):
            return [replace(edit, name="") for edit in edits if not isinstance(edit, NameEdit)]
        return edits
    return [
        edit
        for parent in parents
        for edit in through_overlays(
            parent, later_edits(parent, [*edits, *_move_by(parent)]), build, level + 1
        )
    ]


def _move_by(kustomization: Kustomization) -> list[LaterEdit]:
    field = kustomization["namespace"]
    origin = f"the namespace at {field.place}"
    return [NamespaceEdit(origin, namespace=field.text())] if field else []


def _anything(origin: str) -> list[LaterEdit]:
    return [LaterEdit(origin, may_move=True), LaterEdit(origin)]


def is_ours(config: KubeObject) -> bool:
    function = config.annotations.get("config.kubernetes.io/function", "")
    return config.kind == KIND or "fix-webhooks" in function


def _of_transformer(kustomization: Kustomization, config: KubeObject) -> Iterator[LaterEdit]:
    origin = f"the {config.kind} at {config.place}"
    kind = config.kind if config.api_version == "builtin" else ""
    if kind == "NamespaceTransformer":
        yield NamespaceEdit(origin, namespace=config.namespace)
    elif kind in ("PatchTransformer", "PatchJson6902Transformer"):
        yield from _of_patch(kustomization, config.root, origin)
    elif kind == "ReplacementTransformer":
        yield from _of_replacements(kustomization, config["replacements"])
    elif kind not in _HARMLESS_BUILTINS:
        yield from _anything(origin)
    else:  # with a path of the user's, even these write anywhere
        yield from later_renames(config)
        for spec in config["fieldSpecs"].items():
            path = re.sub(r"^webhooks(\[\])?/", "webhooks/*/", spec["path"].text())
            yield from _of_path(origin, spec, path.split("/"))


def _of_patch(kustomization: Kustomization, entry: Field, origin: str) -> Iterator[LaterEdit]:
    """`entry` is a file's name, a patch, or a mapping that holds one of those and a target."""
    texts = [entry[key] for key in ("path", "patch", "jsonOp")] if entry.is_mapping else [entry]
    stream = kustomization.read(next((text.text() for text in texts if text), ""))
    if stream is None:
        yield from _anything(origin)
        return
    target = entry["target"] if entry.is_mapping and entry["target"].exists else None
    options = entry["options"] if entry.is_mapping else None
    for patch in stream.objects:
        if "op" in patch:
            for key in ("path", "from") if patch["op"] != "test" else ():
                if key in patch:
                    steps = patch[key].text().split("/")[1:]
                    yield from _of_path(origin, target, steps, patch["value"].value)
        elif target is not None:
            yield from _of_merge_patch(_for_target(origin, target), patch)
            if options is not None and options["allowNameChange"].value:
                yield from _of_path(origin, target, ["metadata", "name"])
                yield from _of_path(origin, target, ["metadata"]) if patch.namespace else ()
        elif patch.kind in CONFIGURATION_KINDS:
            yield from _of_merge_patch(LaterEdit(origin, kind=patch.kind, name=patch.name), patch)


def _of_merge_patch(edit: LaterEdit | None, patch: KubeObject) -> Iterator[LaterEdit]:
    if edit is None or patch["$patch"] == "delete":
        return
    if "$patch" in patch or ("webhooks" in patch and not patch["webhooks"]):
        yield edit
    for entry in patch["webhooks"].items():
        own = replace(edit, webhook=entry["name"].text())
        if entry["$patch"] == "delete" and own.webhook:
            continue
        for key in (key for key in entry.keys() if key != "name"):
            field = entry[key]
            if field.is_mapping and "$patch" not in field:  # it is merged key by key
                for inner in field.keys():
                    yield from _of_webhook_field(own, [key, inner], field[inner].value)
            else:
                yield from _of_webhook_field(own, [key], field.value)


def _of_webhook_field(edit: LaterEdit, steps: list[str], value: object) -> Iterator[LaterEdit]:
    """For a write at `steps` within a webhook. `value` is None for a removal, or if not known."""
    key, *below = steps or [""]
    if key == "failurePolicy" and value != "Ignore":
        yield PolicyEdit(**vars(edit))
    elif key in _SELECTORS and (below in ([], ["matchExpressions"]) or value is None):
        yield SelectorEdit(**vars(edit), selector=key, value=value)
    elif key not in _HARMLESS_FIELDS and steps != ["clientConfig", "caBundle"]:
        is_one_more_term = key in _SELECTORS and below == ["matchExpressions", "-"]
        yield from () if is_one_more_term else [edit]
    if key == "clientConfig" and below in ([], ["service"], ["service", "namespace"]):
        names_none = below == ["service"] and isinstance(value, dict) and "namespace" not in value
        yield from () if names_none else [LaterEdit(edit.origin, may_move=True)]


def _of_replacements(kustomization: Kustomization, entries: Field) -> Iterator[LaterEdit]:
    for entry in entries.items():
        origin = f"the replacement at {entry.place}"
        replacements = [entry]
        if entry["path"]:
            stream = kustomization.read(entry["path"].text())
            if stream is None:
                yield from _anything(origin)
            replacements = [obj.root for obj in stream.objects] if stream else []
        for target in (found for each in replacements for found in each["targets"].items()):
            for path in target["fieldPaths"].texts():
                steps = re.sub(r"\[.*?\]", "*", path).strip("./").split(".")
                yield from _of_path(origin, target["select"], steps)


def _of_path(
    origin: str, target: Field | None, steps: list[str], value: object = None
) -> Iterator[LaterEdit]:
    """For a write to the field at `steps`, in the objects that `target` selects."""
    steps = [step for step in steps if step]
    if steps in ([], ["metadata"], ["metadata", "namespace"]) and _may_select(target, "Service"):
        yield LaterEdit(origin, may_move=True)
    if edit := _for_target(origin, target):
        if steps in (["metadata"], ["metadata", "name"]):
            yield NameEdit(origin)
        elif steps[:1] in ([], ["webhooks"]):
            yield from _of_webhook_field(edit, steps[2:], value)


def _may_select(target: Field | None, kind: str) -> bool:
    """A target's kind and name are regular expressions. Only plain words are judged."""
    pattern = "" if target is None else target["kind"].text()
    return pattern == kind or not pattern.isalnum()


def _for_target(origin: str, target: Field | None) -> LaterEdit | None:
    kinds = [kind for kind in CONFIGURATION_KINDS if _may_select(target, kind)]
    name = "" if target is None else target["name"].text()
    is_plain = re.fullmatch(r"[a-z0-9-]+", name)
    kind = kinds[0] if len(kinds) == 1 else ""
    return LaterEdit(origin, kind=kind, name=name if is_plain else "") if kinds else None
