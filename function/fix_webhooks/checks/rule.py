"""What a rule is. docs/rules.md is generated from the rules."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

from ..krm import Field, Result, Severity
from ..model.endpoint import Endpoint
from . import rules
from .survey import Survey


@dataclass
class Hit:
    """One case of a rule."""

    field: Field
    message: str
    webhook: str = ""
    severity: Severity | None = None  # in place of the rule's
    remedy: str = ""  # in place of the rule's
    about: Hashable = None  # what it is still about after a merge, if not the field's object
    is_curable: bool = True  # False where the fix would only hide it
    fold: str = ""  # a plural noun; the hits that share it make one finding
    cause: Result | None = None  # the error that kept it from being judged


@dataclass
class FileHit:
    """A case that is about no object, such as a file that does not parse."""

    result: Result
    remedy: str = ""
    fold: str = ""


def hit(endpoint: Endpoint, message: str, *path: str) -> Hit:
    return Hit(endpoint.at(*path), f"{endpoint.part} {message}", endpoint.name)


Find = Callable[[Survey], Iterator[Hit | FileHit]]


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    summary: str
    why: str
    remedy: str
    before_merge: bool  # for a rule whose cause the merge would remove
    find: Find


_BY_ID: dict[str, Rule] = {}


def rule(
    id: str, severity: Severity, *, summary: str, why: str, remedy: str, before_merge: bool = False
) -> Callable[[Find], Rule]:
    def register(find: Find) -> Rule:
        if id in _BY_ID:
            raise ValueError(f"two rules have the id {id}")
        _BY_ID[id] = Rule(id, severity, summary, why, remedy, before_merge, find)
        return _BY_ID[id]

    return register


@cache
def all_rules() -> list[Rule]:
    """The gravest first."""
    for module in iter_modules(rules.__path__):
        import_module(f"{rules.__name__}.{module.name}")
    return sorted(_BY_ID.values(), key=lambda r: (get_args(Severity).index(r.severity), r.id))
