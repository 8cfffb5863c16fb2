"""Adds ignore rules to a file, beside the user's own. A printed fragment is an empty file's."""

from __future__ import annotations

from typing import Any

from ..krm import Field, KrmError, KubeObject, Place, Stream, UsageError, with_comment
from .tools import TOOLS, IgnoreRule

_CM_PREFIX = "resource.customizations.ignoreDifferences."
_HOME_NAMES = {
    "argocd": "Application or ApplicationSet",
    "argocd-cm": "ConfigMap named argocd-cm",
    "fleet": "fleet.yaml document",
    "flux": "HelmRelease or Flux Kustomization",
}


def as_fragment(tool: str, rules: list[IgnoreRule]) -> bytes:
    stream, root = _document(b"", "rules")
    _add(tool, root.at(*TOOLS[tool].path), rules)
    return stream.render()


def _find_home(tool: str, stream: Stream) -> KubeObject:
    homes = [
        obj
        for obj in stream.objects
        if (obj.group, obj.kind) in TOOLS[tool].homes
        and (tool != "argocd-cm" or obj.name == "argocd-cm")
    ]
    if len(homes) != 1:
        message = f"--for {tool} needs a file with one {_HOME_NAMES[tool]}, not {len(homes)}"
        raise UsageError(message, Place(stream.file))
    return homes[0]


def add_to_file(
    tool: str, stream: Stream, rules: list[IgnoreRule]
) -> tuple[bytes, KubeObject, int]:
    """The file's new text, the object that holds the rules, and how many fields are new."""
    original = stream.data
    if tool == "fleet" and not stream.objects:
        stream, _ = _document(original, stream.file)
    home = _find_home(tool, stream)
    added = _add(tool, home.root.at(*TOOLS[tool].homes[home.group, home.kind]), rules)
    return stream.render() if added else original, home, added


def _document(text: bytes, file: str) -> tuple[Stream, Field]:
    """`text` as one mapping. If it has only comments, an empty mapping follows them."""
    stream = Stream(text, file)
    if not stream.objects:
        stream = Stream(text + (b"" if text[-1:] in (b"", b"\n") else b"\n") + b"{}\n", file)
    return stream, stream.objects[0].root


def _add(tool: str, destination: Field, rules: list[IgnoreRule]) -> int:
    if tool == "argocd-cm":
        return _add_to_config_map(destination, rules)
    key = TOOLS[tool].fields_key
    covered: dict[str, set[str]] = {}
    for existing in destination.items():
        covered.setdefault(_target_of(existing.mapping()), set()).update(existing[key].texts())
    added = 0
    for rule in rules:
        known = covered.setdefault(_target_of(rule.target), set())
        if missing := [field for field in rule.fields if field not in known]:
            known.update(missing)
            destination.append(with_comment(rule.target | {key: missing}, rule.comment))
            added += len(missing)
    return added


def _target_of(rule: dict[str, Any]) -> str:
    target = rule["target"] if isinstance(rule.get("target"), dict) else rule
    keys = (
        "apiVersion",
        "group",
        "kind",
        "name",
        "namespace",
        "labelSelector",
        "annotationSelector",
    )
    return repr([target.get(key) or "" for key in keys])


def _add_to_config_map(data: Field, rules: list[IgnoreRule]) -> int:
    by_key: dict[str, list[IgnoreRule]] = {}
    for rule in rules:
        kind = "_".join(filter(None, (rule.target["group"], rule.target["kind"])))
        by_key.setdefault(_CM_PREFIX + kind, []).append(rule)
    added = 0
    for key, found in by_key.items():
        try:
            stream, root = _document(data[key].text().encode(), key)
            known = set(root["jqPathExpressions"].texts())
        except KrmError as error:
            raise data[key].error(f"{key}: {error.result.message}") from None
        before = len(known)
        for rule in found:
            if missing := [field for field in rule.fields if field not in known]:
                known.update(missing)
                first, *others = missing
                root["jqPathExpressions"].append(with_comment(first, rule.comment), *others)
        if len(known) > before:
            data[key].set(stream.render().decode().rstrip("\n") + "\n")
            added += len(known) - before
    return added
