"""What a webhook's match conditions make of a request of which only a part is known.

Wherever an expression reads an unknown part, its variable is swapped for one that has no value.
CEL's own logic then tells whether the answer depends on that part.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from .cel import READS_NULL, UNKNOWN, Failure, compiled
from .defaults import MUTATING
from .matcher import BODY, Answer, Request, Verdict
from .request_types import type_sent_to
from .users import groups_of
from .webhook import Condition, Webhook

# A string or a comment, which is skipped, or a variable with the fields that are selected from it.
_READ = re.compile(
    r"""[rR]"[^"\n]*"(?!")|[rR]'[^'\n]*'(?!')|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}"""
    r"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*"""
    r"|(?P<has>\bhas\s*\(\s*)?(?<![\w.])"
    r"(?P<variable>object|oldObject|request|authorizer|namespaceObject)\b"
    r"(?P<fields>(?:\s*\.\s*\??\s*\w++(?!\s*\())*)"
)
# As in `[object, oldObject].exists(o, has(o.spec))`, where `o` may be null.
_ASKS_AN_ALIAS = r"(?s)\b(object|oldObject)\s*\].*\bhas\("
_OUTLINE = ("apiVersion", "kind", "metadata")
_NEVER_KNOWN = frozenset({"uid", "options", "userInfo.uid", "userInfo.extra"})


@dataclass(frozen=True)
class _Gaps:
    """What a request leaves open, as dotted paths."""

    of_request: frozenset[str]
    of_object: frozenset[str]
    null: tuple[str, ...]  # the variables that are null


def judge_conditions(webhook: Webhook, request: Request) -> Verdict:
    """One false condition spares the request, whatever the others give."""
    verdict = Verdict(Answer.INTERCEPTS)
    for condition, outcome in outcomes(webhook, request):
        if outcome is False:
            return Verdict(Answer.SPARES, str(condition))
        if isinstance(outcome, Failure) and verdict.answer != Answer.CANNOT_TELL:
            verdict = (
                Verdict(Answer.INTERCEPTS, f"its {condition} fails: {outcome.message}")
                if outcome.is_certain
                else Verdict(Answer.CANNOT_TELL, f"its {condition} {outcome.message}")
            )
    return verdict


def outcomes(webhook: Webhook, request: Request) -> list[tuple[Condition, bool | Failure]]:
    variables, gaps = _variables(request, is_mutating=webhook.owner.kind == MUTATING)
    found = []
    for condition in webhook.conditions:
        expression, unknown = _without_gaps(condition.expression, gaps)
        outcome = compiled(expression).run(variables)
        if isinstance(outcome, Failure):
            if fault := compiled(condition.expression).fault:
                outcome = Failure(fault, is_certain=False)
            elif unknown == "authorizer":
                outcome = Failure("asks the authorizer, which only a cluster has", is_certain=False)
            elif unknown:
                outcome = Failure(f"reads {unknown}, and {request.why_unknown}", is_certain=False)
            elif outcome.message == READS_NULL and re.search(_ASKS_AN_ALIAS, expression):
                outcome = Failure("cannot be evaluated here", is_certain=False)
            elif request.action[2] == "secrets" and not outcome.message.startswith("no such key"):
                outcome = Failure("gives an error", outcome.is_certain)  # it may quote a value
        found.append((condition, outcome))
    return found


def fault_of(expression: str) -> str:
    """Why the API server would refuse the expression, or "" if no reason is known."""
    program = compiled(expression)
    # To the server the fields of `request` have types, and those of an object do not.
    if program.is_untyped and not reads(expression, "request"):
        return "is not known to give a boolean; compare it with true"
    return program.fault


def reads(expression: str, variable: str) -> bool:
    return any(read["variable"] == variable for read in _READ.finditer(expression))


def _variables(request: Request, *, is_mutating: bool) -> tuple[dict[str, Any], _Gaps]:
    operation, group, path = request.action
    obj: Mapping[str, Any] | None = request.object
    name, unknown = request.name, request.unknown
    if obj is None:
        obj, unknown = _bare_object(request)
    elif is_mutating and operation == "CREATE" and "generateName" in (obj.get("metadata") or ()):
        # The server makes up the name only after the mutating webhooks.
        metadata = {key: value for key, value in obj["metadata"].items() if key != "name"}
        obj, name = {**obj, "metadata": metadata}, ""
    resource, _, subresource = path.partition("/")
    where = {"group": group, "version": request.version, "resource": resource}
    kind = None
    if "kind" in obj:
        kind_group, _, version = str(obj.get("apiVersion")).rpartition("/")
        kind = {"group": kind_group, "version": version, "kind": obj["kind"]}
    fields = {
        "operation": operation,
        "name": name,
        "namespace": name if request.is_for_namespace else request.namespace_name,
        "kind": kind,
        "requestKind": kind,
        "resource": where,
        "requestResource": where,
        "subResource": subresource,
        "requestSubResource": subresource,
        "userInfo": request.user and {"username": request.user, "groups": groups_of(request.user)},
        "dryRun": False,
    }
    if request.namespace is None and not request.is_for_namespace:
        fields["namespace"] = ""
    open_fields = {key for key, value in fields.items() if value is None}
    if request.user and groups_of(request.user) is None:
        open_fields.add("userInfo.groups")
    null = {"DELETE": ("object",), "UPDATE": ()}.get(operation, ("oldObject",))
    variables = {
        "request": {key: value for key, value in fields.items() if value not in (None, "")},
        "object": dict(obj),
        "oldObject": dict(obj),
        **dict.fromkeys((*null, "namespaceObject")),
    }
    return variables, _Gaps(_NEVER_KNOWN | open_fields, unknown, (*null, "namespaceObject"))


def _bare_object(request: Request) -> tuple[dict[str, Any], frozenset[str]]:
    """All that the rest of the request says of its object."""
    obj: dict[str, Any] = dict(type_sent_to(*request.action[1:], request.version))
    unknown = {BODY} if obj else {BODY, "apiVersion", "kind"}
    if request.action[0] != "CONNECT":
        obj["metadata"] = {}
        unknown.add("metadata")
    return obj, frozenset(unknown)


@lru_cache(maxsize=4096)
def _without_gaps(expression: str, gaps: _Gaps) -> tuple[str, str]:
    """The expression to run, and the first unknown thing that it reads."""
    unknown_reads = []
    words = set(re.findall(r"\w+", expression))

    def swap(read: re.Match[str]) -> str:
        variable, fields = read["variable"], read["fields"]
        if variable is None:
            return read[0]
        path, rest = re.findall(r"\w+", fields), expression[read.end() :].lstrip()
        is_presence_test = bool(read["has"]) and rest.startswith(")")
        if variable in gaps.null:
            # To the server null has no fields, but the library fails if it is asked for one.
            if (is_presence_test and len(path) == 1) or re.match(r"\s*[.[]\s*\?", fields or rest):
                variable = "dyn({})"
        elif variable == "authorizer":
            unknown_reads.append(variable)
        else:
            paths = gaps.of_request if variable == "request" else gaps.of_object
            goes_on = not (is_presence_test or re.match(r"[!=]=\s*null\b", rest))
            is_compared = re.match(r"[!=]=\s*(object|oldObject)\b", rest)
            # Through an index or a macro's variable, it can reach only what it names somewhere.
            below = _gaps_below(paths, ".".join(path)) if goes_on else frozenset()
            if (
                _is_within(paths, path)
                or BODY in below
                or (below if is_compared else below & words)
            ):
                unknown_reads.append(variable + fields)
                variable = UNKNOWN
        return f"{read['has'] or ''}{variable}{fields}"

    return _READ.sub(swap, expression), "".join(unknown_reads[:1])


def _is_within(gaps: frozenset[str], path: list[str]) -> bool:
    if BODY in gaps and path and path[0] not in _OUTLINE:
        return True
    return not gaps.isdisjoint(accumulate(path, "{}.{}".format))


@lru_cache(maxsize=4096)
def _gaps_below(gaps: frozenset[str], path: str) -> frozenset[str]:
    """The last step of each."""
    prefix = f"{path}." if path else ""
    return frozenset(gap.rpartition(".")[2] for gap in gaps if gap.startswith(prefix))
