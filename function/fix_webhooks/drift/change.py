"""A field that will differ between git and the cluster."""

from __future__ import annotations

from typing import NamedTuple

from ..krm import KubeObject
from ..model.selector import Term


class Change(NamedTuple):
    obj: KubeObject
    writer: str
    path: tuple[str, ...]  # within the webhook, if there is one
    webhook: tuple[str, int] | None = None  # its name and index
    namespace: str = ""  # never for a cluster-scoped object: a rule that names one misses it
    is_empty_in_git: bool = False
    # Where the writer only adds to a selector: the terms, and their indexes if they come last.
    terms: tuple[Term, ...] = ()
    term_indexes: tuple[int, ...] = ()

    @property
    def are_only_terms(self) -> bool:
        return self.term_indexes[:1] == (0,)
