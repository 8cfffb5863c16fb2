"""`fix-webhooks check`."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..api.checking import check
from ..checks.formats import FORMATS
from ..krm import Outcome
from .flags import add_again, add_paths
from .inputs import read_again, read_manifests, read_settings

DESCRIPTION = "Find deadlocks and other faults in the manifests as given. Changes nothing."


def add_flags(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_again(parser)
    add = parser.add_argument
    add("--format", choices=FORMATS, default="text", help="default: text")
    add(
        "--fail-on",
        choices=("error", "warning"),
        default="error",
        help="exit 1 from this level (default: error)",
    )


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    findings = check(
        read_manifests(options, stdin),
        read_settings(options),
        namespace=options.namespace,
        again=read_again(options),
    )
    has_failed = any(finding.severity in ("error", options.fail_on) for finding in findings)
    return Outcome.of_text(FORMATS[options.format](findings), exit_code=int(has_failed))
