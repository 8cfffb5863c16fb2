"""`fix-webhooks explain`."""

import json
from argparse import ArgumentParser, Namespace
from typing import IO, Any

from ..api.explaining import ExplainedEndpoint, ExplainedObject, Explanation, explain
from ..krm import Outcome, has_errors, printable, report
from .inputs import read_settings
from .scanning import add_scan_flags, read_scan
from .table import Section, format_table

DESCRIPTION = "Show what each webhook intercepts, and what the fix will do and why."
_HEADINGS = ("WEBHOOK", "BACKEND", "ON FAILURE", "INTERCEPTS", "OWN PODS", "FIX")


def add_flags(parser: ArgumentParser) -> None:
    add_scan_flags(parser)
    add = parser.add_argument
    add(
        "--request",
        metavar="'OPERATION RESOURCE[.GROUP] [NAMESPACE]'",
        help="show only the webhooks that would intercept this request",
    )
    add("--format", choices=("table", "json"), default="table", help="default: table")


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    objects = explain(
        read_scan(options, stdin),
        read_settings(options),
        namespace=options.namespace,
        request=options.request,
    )
    if options.format == "json":
        text = json.dumps(list(map(_as_data, objects)), indent=2) + "\n"
    else:
        text = _as_table(objects, options.request)
    messages = report(objects.unread, quiet=options.quiet)
    return Outcome.of_text(text, messages, int(has_errors(objects.unread)))


def _as_table(objects: Explanation, request: str | None) -> str:
    if objects:
        headings = (*_HEADINGS, "REQUEST") if request else _HEADINGS
        return format_table(headings, list(map(_section, objects)))
    if request:
        return f"No webhook that was read intercepts {printable(request)}.\n"
    if objects.unread:
        return "What could be read has no webhook configuration.\n"
    return "The input has no webhook configuration.\n"


def _section(obj: ExplainedObject) -> Section:
    title = f"{obj.kind} {obj.name} ({obj.place})"
    return Section(title, [f"fix: {text}" for text in obj.fix], list(map(_row, obj.endpoints)))


def _row(row: ExplainedEndpoint) -> list[str]:
    backend = f"{row.backend} ({row.backend_fault})" if row.backend_fault else row.backend
    cells = [row.name, backend, row.on_failure, row.intercepts, row.own_pods, "; ".join(row.fix)]
    if verdict := row.verdict:
        cells.append(": ".join(filter(None, (verdict.answer.value, verdict.reason))))
    return cells


def _as_data(obj: ExplainedObject) -> dict[str, Any]:
    return {
        "kind": obj.kind,
        "name": obj.name,
        "file": obj.place.file,
        "line": obj.place.line,
        "fix": obj.fix,
        "webhooks": [
            {
                "name": row.name,
                "backend": row.backend,
                "backendFault": row.backend_fault or None,
                "onFailure": row.on_failure,
                "intercepts": row.intercepts,
                "ownPods": row.own_pods,
                "fix": row.fix,
                "request": row.verdict
                and {"answer": row.verdict.answer.value, "reason": row.verdict.reason},
            }
            for row in obj.endpoints
        ],
    }
