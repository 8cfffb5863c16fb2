"""Label selectors."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..krm import Field

Labels = Mapping[str, str]

NAME_LABEL = "kubernetes.io/metadata.name"
OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")


@dataclass(frozen=True)
class Term:
    """One requirement of a selector."""

    key: str
    operator: str
    values: tuple[str, ...] = ()

    @classmethod
    def read(cls, field: Field) -> Term:
        operator = field["operator"].choice(*OPERATORS)
        if not operator:
            raise field.error("a selector term needs an operator")
        return cls(field["key"].text(), operator, tuple(field["values"].texts()))

    def admits(self, value: str | None) -> bool:
        """Whether a label with this value, or without one, satisfies the term."""
        if self.operator in ("In", "NotIn"):
            return (value in self.values) == (self.operator == "In")
        return (value is not None) == (self.operator == "Exists")

    def to_data(self) -> dict[str, object]:
        data: dict[str, object] = {"key": self.key, "operator": self.operator}
        return data | {"values": list(self.values)} if self.values else data

    def __str__(self) -> str:
        values = f" [{', '.join(self.values)}]" if self.values else ""
        return f"{self.key} {self.operator}{values}"


Selector = list[Term]
UNLISTED_VALUE = "\0"  # stands for every value that no term names


def read_selector(field: Field) -> Selector:
    if not field.exists:
        return []
    equal = [Term(key, "In", (value,)) for key, value in field["matchLabels"].text_map().items()]
    return equal + [Term.read(term) for term in field["matchExpressions"].items()]


def failing_term(selector: Selector, labels: Labels) -> Term | None:
    for term in selector:
        if not term.admits(labels.get(term.key)):
            return term
    return None


def can_match(selector: Selector, *, of_namespaces: bool) -> bool:
    """Whether any set of labels satisfies the selector."""
    by_key: dict[str, list[Term]] = {}
    for term in selector:
        by_key.setdefault(term.key, []).append(term)
    for key, terms in by_key.items():
        candidates: list[str | None] = [UNLISTED_VALUE, *(v for t in terms for v in t.values)]
        if not (of_namespaces and key == NAME_LABEL):  # every namespace has that label
            candidates.append(None)
        if not any(all(term.admits(value) for term in terms) for value in candidates):
            return False
    return True


def selects_beyond(selector: Selector, namespace: str) -> bool:
    """Whether a namespaceSelector would still match something without this namespace."""
    if not selector:
        return True
    return can_match([*selector, Term(NAME_LABEL, "NotIn", (namespace,))], of_namespaces=True)


def opts_in(selector: Selector, namespace: Labels) -> bool:
    """Whether a namespace is selected for its name or for a label, rather than by default."""
    wants = (t for t in selector if not t.admits(UNLISTED_VALUE if t.key == NAME_LABEL else None))
    return any(wants) and not failing_term(selector, namespace)
