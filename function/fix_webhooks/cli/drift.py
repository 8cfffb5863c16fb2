"""`fix-webhooks drift`."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..api.drifting import drift
from ..drift.tools import TOOLS
from ..krm import Outcome
from ..loading.files import read_source
from ..loading.writing import locked, replace_file
from .flags import add_again, add_paths
from .inputs import read_again, read_manifests, read_settings

DESCRIPTION = "Print the narrowest ignore rules for the fields that change in the cluster."
_NOTHING = "nothing to ignore: no known writer changes a field that these manifests declare"


def add_flags(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_again(parser)
    add = parser.add_argument
    add("--for", dest="tool", required=True, choices=TOOLS)
    add("--into", metavar="FILE", help="add the rules to this file instead of printing them")
    add(
        "--ignore-rendered",
        action="store_true",
        help="with --again and --for argocd, also ignore what differs between renders (unsafe)",
    )
    add("--live", metavar="FILE", help="output of kubectl get -o yaml --show-managed-fields")
    add(
        "--trust",
        dest="trusted",
        action="append",
        default=[],
        metavar="MANAGER",
        help="with --live, also ignore what this field manager wrote",
    )


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    found = drift(
        read_manifests(options, stdin),
        read_settings(options),
        tool=options.tool,
        namespace=options.namespace,
        again=read_again(options),
        live=[read_source(options.live)] if options.live else None,
        trusted=options.trusted,
        ignore_rendered=options.ignore_rendered,
    )
    results, stdout = found.results, b""
    has_warnings = any(result.severity == "warning" for result in results)
    nothing = "no rules, but read the warnings" if has_warnings else _NOTHING
    if options.into:
        with locked(options.into):
            file = read_source(options.into)
            text, remarks = found.add_to(file)
            if text != file.data:
                replace_file(options.into, text)
        results += remarks
    else:
        stdout = found.fragment() if found.rules else f"# {nothing}\n".encode()
    lines = [f"{'changed' if r.is_change else r.severity}: {r}" for r in results]
    return Outcome(stdout, () if options.quiet else lines if found.rules else [*lines, nothing])
