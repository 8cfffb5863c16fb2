"""`fix-webhooks check`."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import takewhile
from typing import IO

from ..api.checking import check
from ..checks.findings import Findings
from ..checks.formats import FORMATS, closing_line
from ..krm import Outcome, UsageError
from .flags import add_again
from .inputs import read_again, read_settings
from .scanning import add_scan_flags, read_scan

DESCRIPTION = "Find deadlocks and other faults in the manifests as given. Changes nothing."
_CLEAR_LINE = "\r\x1b[K"


def add_flags(parser: ArgumentParser) -> None:
    add_scan_flags(parser)
    add_again(parser)
    add = parser.add_argument
    add(
        "--build",
        action="store_true",
        help="build each outermost kustomization below the PATHs, and judge the results; "
        "flags after -- go to Kustomize",
    )
    add("--format", choices=FORMATS, default="text", help="default: text")
    add(
        "--fail-on",
        choices=("error", "warning"),
        default="error",
        help="exit 1 from this level (default: error)",
    )


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    if options.build:
        findings = _check_builds(options)
    else:
        settings = read_settings(options)
        scan, again = read_scan(options, stdin), read_again(options)
        findings = check(scan, settings, namespace=options.namespace, again=again)
    has_failed = any(finding.severity in ("error", options.fail_on) for finding in findings)
    is_data = options.format in ("json", "sarif")
    messages = [closing_line(findings)] if is_data and not options.quiet else []
    return Outcome.of_text(FORMATS[options.format](findings), messages, int(has_failed))


def _check_builds(options: Namespace) -> Findings:
    words = options.paths  # only after `--` can one start with two dashes
    options.paths = list(takewhile(lambda word: not word.startswith("--"), words))
    if options.cluster or options.again or not options.paths or "-" in options.paths:
        raise UsageError("--build needs a folder, and takes no pipe, --cluster or --again")
    from ..api.checking_builds import check_builds

    def show(text: str) -> None:
        if sys.stderr and sys.stderr.isatty() and not options.quiet:
            print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)

    try:
        return check_builds(
            read_scan(options, None),
            read_settings(options),
            namespace=options.namespace,
            flags=words[len(options.paths) :],
            progress=lambda done, total: show(f"built {done} of {total} kustomizations"),
        )
    finally:
        show("")
