"""A small SDK for KRM functions: it parses what is asked for and rewrites what was changed.

docs/sdk.md shows a whole function. The names below are the public surface.
"""

from .emitter import dump
from .fields import Field
from .function import Function, Response, main, run
from .kube_object import KubeObject, is_bookkeeping
from .nodes import with_comment
from .process import Outcome, read_limited, run_as_process, standard_input, within_limits
from .resource_list import ResourceList
from .results import (
    STANDARD_INPUT,
    KrmError,
    Path,
    Place,
    Result,
    Severity,
    UsageError,
    format_path,
    has_errors,
    printable,
    report,
)
from .scalars import is_boolean_word
from .stream import Stream


def unified_diff(stream: Stream) -> bytes:
    """What was changed in a stream, without the values of any Secret."""
    from . import diff  # few runs need it

    return diff.unified_diff(stream)


__all__ = [
    "STANDARD_INPUT",
    "Field",
    "Function",
    "KrmError",
    "KubeObject",
    "Outcome",
    "Path",
    "Place",
    "ResourceList",
    "Response",
    "Result",
    "Severity",
    "Stream",
    "UsageError",
    "dump",
    "format_path",
    "has_errors",
    "is_bookkeeping",
    "is_boolean_word",
    "main",
    "printable",
    "read_limited",
    "report",
    "run",
    "run_as_process",
    "standard_input",
    "unified_diff",
    "with_comment",
    "within_limits",
]
