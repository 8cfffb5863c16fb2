"""A field that will differ between git and the cluster."""

from dataclasses import dataclass
from typing import Self

from ..krm import KubeObject
from ..model.endpoint import Endpoint
from ..model.selector import Term
from ..model.webhook import Webhook


@dataclass(frozen=True)
class Change:
    obj: KubeObject
    writer: str
    path: tuple[str, ...]  # within the webhook, if there is one
    webhook: tuple[str, int] | None = None  # its name and index
    namespace: str = ""  # never for a cluster-scoped object: a rule that names one misses it
    is_empty_in_git: bool = False
    # Where the writer only adds to a selector: the terms, and their indexes if they come last.
    terms: tuple[Term, ...] = ()
    term_indexes: tuple[int, ...] = ()
    cure: str = ""

    @classmethod
    def of(cls, endpoint: Endpoint, writer: str, path: tuple[str, ...]) -> Self:
        if isinstance(endpoint, Webhook) and path[:1] != ("metadata",):
            return cls(endpoint.owner, writer, path, (endpoint.name, int(endpoint.field.path[-1])))
        return cls(endpoint.owner, writer, tuple(map(str, endpoint.at(*path).path)))

    @property
    def key(self) -> tuple[KubeObject, tuple[str, int] | None, tuple[str, ...]]:
        return self.obj, self.webhook, self.path

    @property
    def are_only_terms(self) -> bool:
        return self.term_indexes[:1] == (0,)

    @property
    def has_fixed_indexes(self) -> bool:
        """Terms that come first shift git's own, and with none in git there is no list."""
        return bool(self.term_indexes) and not self.are_only_terms
