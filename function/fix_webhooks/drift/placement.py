"""Adds ignore rules to a file, beside the user's own. A printed fragment is an empty file's."""

from typing import Any

from ..krm import Field, KrmError, Place, Result, Stream, with_comment
from ..model.target_file import only_object
from .rules import IgnoreRule
from .tools import Tool

_CM_PREFIX = "resource.customizations.ignoreDifferences."


def as_fragment(tool: Tool, rules: list[IgnoreRule]) -> bytes:
    stream, root = _document(b"", "rules")
    _add(tool, root.at(*tool.homes[0].path), rules)
    return stream.render()


def add_to_file(tool: Tool, stream: Stream, rules: list[IgnoreRule]) -> tuple[bytes, list[Result]]:
    original, place = stream.data, Place(stream.file)
    if tool.home_may_be_empty and not stream.objects:
        stream, _ = _document(original, stream.file)
    obj = only_object(stream, lambda obj: any(h.fits(obj) for h in tool.homes), tool.homes_name)
    home = next(home for home in tool.homes if home.fits(obj))
    added = _add(tool, obj.root.at(*home.path), rules)
    if not added:
        return original, [Result("info", "nothing to add", place)]
    message = f"added {added} ignored field{'s' * (added != 1)}"
    results = [Result("info", message, place, tags={"action": "changed"})]
    if caveat := home.caveat(obj):
        results.append(Result("warning", caveat, place))
    return stream.render(), results


def _document(text: bytes, file: str) -> tuple[Stream, Field]:
    """`text` as one mapping. If it has only comments, an empty mapping follows them."""
    stream = Stream(text, file)
    if not stream.objects:
        stream = Stream(text + (b"" if text[-1:] in (b"", b"\n") else b"\n") + b"{}\n", file)
    return stream, stream.objects[0].root


def _add(tool: Tool, destination: Field, rules: list[IgnoreRule]) -> int:
    if tool.covers_every_app:
        return _add_to_config_map(destination, rules)
    key = tool.fields_key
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
            only_object(stream, lambda _: True, "mapping")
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
