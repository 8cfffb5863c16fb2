"""A small SDK for KRM functions: it parses what is asked for and rewrites what was changed."""

from .fields import Field
from .kube_object import KubeObject
from .resource_list import ResourceList
from .results import KrmError, Place, Result, UsageError
from .stream import Stream, join_streams

__all__ = [
    "Field",
    "KrmError",
    "KubeObject",
    "Place",
    "ResourceList",
    "Result",
    "Stream",
    "UsageError",
    "join_streams",
]
