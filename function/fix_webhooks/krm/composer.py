"""Builds one document's nodes from libyaml's events, without recursion and within the limits."""

from __future__ import annotations

import re
from sys import intern
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)
from yaml._yaml import CParser

from .limits import MAX_ALIAS_EXPANSION, MAX_DEPTH, MAX_PARSED_VALUES, MIB
from .nodes import MERGE_KEY, DisputedMap, Layout, Map, Seq, Source
from .results import KrmError, Place
from .scalars import resolve

_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float")}
_TEMPLATE = "this is an unrendered template ({{ ... }}); render it first, as with `helm template`"
_NEEDS_QUOTES = "an unquoted value starts with a reserved character, such as @, ` or %"


def compose(source: Source) -> Any:
    """Parse the document in `source`. An empty one gives None."""
    try:
        return _compose(source)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(source, error) from None
    except yaml.reader.ReaderError as error:
        line = source.text.encode().count(b"\n", 0, error.position)
        raise _error(source, line, f"invalid YAML: {error.reason}") from None


def _compose(source: Source) -> Any:  # noqa: C901 - the hot loop: a call per event would double it
    anchors: dict[str, tuple[Any, int]] = {}  # the value, and its length once expanded
    expanded = 0
    stack: list[tuple[Any, ...]] = []
    root: Any = None
    parent: Any = None
    entries: list[Any] = []
    in_mapping = wants_key = False
    key = ""
    key_start = key_line = values = 0
    value: Any
    event: Any
    for event in iter(CParser(source.text).get_event, None):
        kind = event.__class__
        mark = event.start_mark
        if wants_key and kind is ScalarEvent and not (event.anchor or event.tag):
            key, key_start, key_line, wants_key = intern(event.value), mark.index, mark.line, False
            values += 1
            continue
        start = mark.index
        line = mark.line
        label = None
        if kind is ScalarEvent:
            value = event.value
            end = event.end_mark.index
            if event.tag:
                value = resolve(value) if event.tag in _TYPED_TAGS else value
            elif not (event.style or wants_key):
                value = resolve(value)
            if event.anchor:
                label = "&" + event.anchor
                anchors[event.anchor] = (value, end - start)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if wants_key:
                raise _error(source, line, _complex_key_cause(source, start))
            stack.append((parent, key, key_start, key_line, event.anchor, expanded))
            in_mapping = wants_key = kind is MappingStartEvent
            parent, entries = Map() if in_mapping else Seq(), []
            parent.layout = Layout(source, start, line, event.flow_style, entries)
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value = parent
            layout = value.layout
            start, line = layout.start, layout.line
            end = layout.end = event.end_mark.index if layout.flow else entries[-1][4]
            if in_mapping and MERGE_KEY in value:
                _inherit(value)
            parent, key, key_start, key_line, anchor, expanded_before = stack.pop()
            wants_key = False
            if parent is not None:
                in_mapping = type(parent) is Map
                entries = parent.layout.entries
            if anchor:
                label = "&" + anchor
                anchors[anchor] = (value, end - start + expanded - expanded_before)
        elif kind is AliasEvent:
            if event.anchor not in anchors:
                raise _error(source, line, "invalid YAML: an alias (*) has no anchor before it")
            value, length = anchors[event.anchor]
            end = event.end_mark.index
            label = "*" + event.anchor
            expanded += length
            if expanded > MAX_ALIAS_EXPANSION:
                limit = MAX_ALIAS_EXPANSION // MIB
                raise _error(source, line, f"aliases expand past the limit of {limit} MiB")
        else:
            if kind is DocumentStartEvent and values:
                raise _error(source, line, "invalid YAML: a second document starts here")
            continue

        values += 1
        if values > MAX_PARSED_VALUES:
            raise _error(source, 0, f"a document is over the limit of {MAX_PARSED_VALUES:,} values")
        if parent is None:
            root = value
        elif not in_mapping:
            parent.append(value)
            entries.append((None, value, start, start, end, line, label))
        elif wants_key:
            if isinstance(value, (dict, list)):
                raise _error(source, line, _complex_key_cause(source, start))
            key, key_start, key_line, wants_key = str(value), start, line, False
        else:
            entries.append((key, value, key_start, start, end, key_line, label))
            if key not in parent:
                parent[key] = value
            else:
                source.has_repeats = True
                if parent[key] != value:
                    parent[key] = value
            wants_key = True
    source.has_anchors = bool(anchors)
    return root


def _inherit(mapping: Map) -> None:
    """Resolve `<<`. Of a list of bases the earlier wins, and the mapping's own keys win over all.

    kubectl differs: it lets `<<` overwrite the keys above it.
    """
    layout = mapping.layout
    inherited: dict[str, Any] = {}
    own_lines: dict[str, int] = {}
    disputed: dict[str, int] = {}
    for key, value, start, _, _, line, _ in layout.entries:
        if key != MERGE_KEY or not layout.source.text.startswith(MERGE_KEY, start):
            own_lines[key] = line
            disputed.pop(key, None)
            continue
        for base in reversed(value) if isinstance(value, list) else [value]:
            if not isinstance(base, Map):
                raise _error(layout.source, line, "invalid YAML: << needs a mapping")
            inherited |= base
            disputed = {key: line for key, line in disputed.items() if key not in base}
            disputed |= base.layout.disputed or {}
        for own in own_lines.keys() & inherited.keys():
            if mapping[own] != inherited[own]:
                disputed[own] = own_lines[own]
        own_lines.clear()
        layout.inherited = inherited
    if layout.inherited is not None:
        del mapping[MERGE_KEY]
        mapping.update({key: value for key, value in inherited.items() if key not in mapping})
    if disputed:
        layout.disputed = disputed
        mapping.__class__ = DisputedMap


def _complex_key_cause(source: Source, position: int) -> str:
    if source.text.startswith("{{", max(position - 1, 0)):
        return _TEMPLATE
    return "a key is a list or a mapping, which Kubernetes cannot read"


def _syntax_error(source: Source, error: yaml.MarkedYAMLError) -> KrmError:
    problem, context = error.problem or "", error.context or ""
    mark: Any = error.problem_mark
    opening: Any = error.context_mark or mark
    if "nesting depth" in problem:
        return _error(source, mark.line, f"nesting is over the limit of {MAX_DEPTH} levels")
    template = re.search(r"(?:^|[:-] ) *\{\{", source.text[: mark.index + 2], re.MULTILINE)
    if template and source.text.count("\n", template.start(), mark.index) <= 1:
        return _error(source, source.text.count("\n", 0, template.end()), _TEMPLATE)
    if mark.index >= len(source.text):
        cause = f"the text ends in the middle of a value ({context or problem}); is it cut short?"
        last_line = source.text.count("\n") - 1
        return _error(source, min(opening.line, last_line), f"invalid YAML: {cause}")
    nearby = source.text[: mark.index + 1].rsplit("\n", 2)[-2:]
    if any("\xa0" in line for line in nearby):
        problem, context = f"{problem}; there is a non-breaking space in or above this line", ""
    elif "cannot start any token" in problem:
        is_tab = source.text[mark.index] == "\t"
        problem, context = "a tab is used for indentation" if is_tab else _NEEDS_QUOTES, ""
    elif opening.line != mark.line:
        context += f" from line {source.first_line + opening.line}"
    return _error(source, mark.line, f"invalid YAML: {problem} {context}".rstrip())


def _error(source: Source, line: int, message: str) -> KrmError:
    return KrmError(message, Place(source.file, source.first_line + line))
