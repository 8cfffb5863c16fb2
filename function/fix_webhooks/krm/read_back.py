"""Holds text against the nodes it was written from, without building a second tree."""

from collections.abc import Callable
from typing import Any

import yaml
from yaml import (
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    StreamEndEvent,
)
from yaml._yaml import CParser

from .nodes import MERGE_KEY
from .scalars import resolve


def plainly_reads_as(text: bytes, expected: Any) -> bool:
    """True is proof. False is not: it is also the answer for an alias, a tag or another order."""
    next_event: Callable[[], Any] = CParser(text).get_event
    try:
        next_event(), next_event()  # the starts of the stream and the document
        if not _follows(next_event(), next_event, expected):
            return False
        next_event()  # the end of the document
        return type(next_event()) is StreamEndEvent
    except yaml.YAMLError:
        return False


def _follows(event: Any, next_event: Callable[[], Any], expected: Any) -> bool:
    kind = type(event)
    if kind is ScalarEvent:
        value = event.value if event.style else resolve(event.value)
        return not event.tag and bool(value == expected)
    if kind is MappingStartEvent and isinstance(expected, dict) and MERGE_KEY not in expected:
        for key, item in expected.items():
            event = next_event()
            if type(event) is not ScalarEvent or event.value != key or event.tag:
                return False
            if not _follows(next_event(), next_event, item):
                return False
        return type(next_event()) is MappingEndEvent
    if kind is SequenceStartEvent and isinstance(expected, list):
        for item in expected:
            if not _follows(next_event(), next_event, item):
                return False
        return type(next_event()) is SequenceEndEvent
    return False
