"""`fix-webhooks patch`."""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from typing import IO

from ..api.patching import patch
from ..krm import Outcome, report
from ..loading.files import read_source
from ..loading.writing import locked, replace_file
from ..patch.hosts import HOSTS
from .flags import add_paths
from .inputs import read_manifests, read_settings

DESCRIPTION = "Print the fix as JSON patches, for a kustomization or a HelmRelease."
_NOTHING = "nothing to patch"


def add_flags(parser: ArgumentParser) -> None:
    add_paths(parser)
    add = parser.add_argument
    add("--for", dest="host", required=True, choices=HOSTS)
    add("--into", metavar="FILE", help="write the patches into this file instead of printing them")


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    manifests, settings = read_manifests(options, stdin), read_settings(options)
    with locked(options.into) if options.into else nullcontext():
        into = read_source(options.into) if options.into else None
        patched = patch(
            manifests, settings, host=options.host, namespace=options.namespace, into=into
        )
        if into and patched.output != into.data:
            replace_file(options.into, patched.output)
    lines = report(patched.results, quiet=options.quiet)
    if not (patched.patches or options.quiet):
        lines.append(_NOTHING)
    return Outcome(b"" if into else patched.output or f"# {_NOTHING}\n".encode(), lines)
