"""The main job."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..api.fixing import fix
from ..krm import Outcome
from .flags import add_again, add_paths
from .inputs import read_again, read_manifests, read_settings
from .summary import summary

DESCRIPTION = """\
Merge duplicate admission webhook configurations, keep each webhook from
blocking its own pods, and delete placeholders that cause drift. A ResourceList
in gives a ResourceList out; other manifests give a YAML stream.

other commands, each with its own --help:
  fix-webhooks check      find deadlocks and other faults; changes nothing
  fix-webhooks explain    show what each webhook intercepts and what the fix does
  fix-webhooks drift      print ignore rules for Argo CD, Fleet or Flux
  fix-webhooks-helm       stand in for helm, and fix what `helm template` prints"""


def add_flags(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_again(parser)
    parser.add_argument(
        "--diff", action="store_true", help="print the changes instead of the manifests"
    )


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    fixed = fix(
        read_manifests(options, stdin),
        read_settings(options),
        namespace=options.namespace,
        again=read_again(options),
        with_output=not options.diff,
    )
    return Outcome(
        fixed.diff() if options.diff else fixed.output, summary(fixed, quiet=options.quiet)
    )
