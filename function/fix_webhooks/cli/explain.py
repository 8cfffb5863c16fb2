"""`fix-webhooks explain`."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..api.explaining import ExplainedObject, explain
from ..krm import Outcome
from .flags import add_paths
from .inputs import read_manifests, read_settings
from .table import Section, format_table

DESCRIPTION = "Show what each webhook intercepts, and what the fix will do and why."
_HEADINGS = ("WEBHOOK", "BACKEND", "ON FAILURE", "INTERCEPTS", "OWN PODS", "FIX")


def add_flags(parser: ArgumentParser) -> None:
    add_paths(parser)


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    objects = explain(
        read_manifests(options, stdin), read_settings(options), namespace=options.namespace
    )
    if not objects:
        return Outcome.of_text("The input has no webhook configuration.\n")
    return Outcome.of_text(format_table(_HEADINGS, list(map(_section, objects))))


def _section(obj: ExplainedObject) -> Section:
    return Section(
        f"{obj.kind} {obj.name} ({obj.place})",
        [f"fix: {text}" for text in obj.fix],
        [
            [
                row.name,
                row.backend,
                row.on_failure,
                row.intercepts,
                row.own_pods,
                "; ".join(row.fix),
            ]
            for row in obj.endpoints
        ],
    )
