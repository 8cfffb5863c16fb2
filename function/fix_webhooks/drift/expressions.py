"""A change's field in each tool's language. Names from the input always stay text."""

import json
import re

from ..krm import Field
from ..model.selector import Term
from ..model.text import json_pointer
from .change import Change

# The second hides the empty list that the first leaves, and nothing else.
FINALIZER_EXPRESSIONS = [
    r'.metadata.finalizers[]? | select(test("^(pre|post)-delete-finalizer'
    r'\\.argocd\\.argoproj\\.io(/cleanup)?$"))',
    ".metadata.finalizers | select(length == 0)",
]


def _jq_path(path: tuple[str, ...]) -> str:
    return "".join(f".{k}" if re.fullmatch(r"[A-Za-z]+", k) else f"[{json.dumps(k)}]" for k in path)


def jq_field(field: Field) -> str:
    """Items go by name where they have one of their own. A Secret is compared as it is stored."""
    path, at = field.path, field.owner.root
    if field.owner.kind == "Secret" and path[0] == "stringData":
        return _jq_path(("data", *map(str, path[1:])))
    expression = ""
    for step, following in zip(path, (*path[1:], None), strict=True):
        if isinstance(step, str):
            lead = "" if not expression or expression[-1] != ")" else " | "
            part = _jq_path((step,))
            expression += lead + ("." if part[0] == "[" and (lead or not expression) else "") + part
        else:
            names = [item["name"].value if item.is_mapping else None for item in at.items()]
            name = names[step]
            is_named = isinstance(name, str) and names.count(name) == 1 and following != "name"
            expression += f"[]? | select(.name == {json.dumps(name)})" if is_named else f"[{step}]"
        at = at[step]
    return expression


def _jq_is(term: Term) -> str:
    return " and ".join(f".{key} == {json.dumps(value)}" for key, value in term.to_data().items())


def jq_expressions(change: Change) -> list[str]:
    steps = []
    if change.webhook:
        steps += [".webhooks[]?", f"select(.name == {json.dumps(change.webhook[0])})"]
    field = " | ".join([*steps, _jq_path(change.path)] if change.path else steps)
    if not change.terms:
        return [field]
    terms = [f"{field}[]? | select({_jq_is(term)})" for term in change.terms]
    return [*terms, f"{field} | select(length == 0)"] if change.are_only_terms else terms


def jq_for_any_object(change: Change, expression: str) -> str:
    """argocd-cm applies an expression to every object of the kind."""
    tests = [f".metadata.name == {json.dumps(change.obj.name)}"]
    if change.namespace:
        tests.append(f".metadata.namespace == {json.dumps(change.namespace)}")
    return f"select({' and '.join(tests)}) | {expression}"


def json_pointers(change: Change) -> list[str]:
    steps = ("webhooks", str(change.webhook[1])) if change.webhook else ()
    pointer = json_pointer((*steps, *change.path))
    if not change.has_fixed_indexes:
        return [pointer]
    return [f"{pointer}/{index}" for index in reversed(change.term_indexes)]
