"""The main job."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..api.fixing import Fixed, fix
from ..krm import Outcome, report
from .flags import add_again, add_paths
from .inputs import read_again, read_manifests, read_settings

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


def summary(fixed: Fixed, *, quiet: bool = False) -> list[str]:
    lines = report(fixed.results, quiet=quiet)
    left_alone = sum(result.tags.get("action") == "left-alone" for result in fixed.results)
    if quiet:
        return lines
    if left_alone:
        count = "1 webhook" if left_alone == 1 else f"{left_alone} webhooks"
        lines.append(
            f"{count} got no self-exclusion: `fix-webhooks explain` says why, "
            "and selfExclusion=always adds one regardless"
        )
    elif not fixed.has_webhooks:
        lines.append("the input has no webhooks")
    return lines
