"""The main job."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..api.fixing import fix
from ..krm import Outcome, UsageError
from .flags import add_again, add_paths
from .inputs import read_again, read_manifests, read_settings
from .summary import summary

DESCRIPTION = """\
Merge duplicate admission webhook configurations, keep each webhook from
blocking its own pods, and delete placeholders that cause drift. A ResourceList
in gives a ResourceList out; other manifests give a YAML stream.

other commands, each with its own --help:
  fix-webhooks build      run Kustomize, and fix what it builds
  fix-webhooks patch      print the fix as patches for Kustomize or Flux
  fix-webhooks check      find deadlocks and other faults; changes nothing
  fix-webhooks explain    show what each webhook intercepts and what the fix does
  fix-webhooks drift      print ignore rules for Argo CD, Fleet or Flux
  fix-webhooks-helm       stand in for helm, and fix what `helm template` prints
  fix-webhooks-kustomize  stand in for kustomize, and fix what it builds"""


def add_flags(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_again(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--write", action="store_true", help="fix the files in place")
    add("--diff", action="store_true", help="print the changes instead of the manifests")
    parser.add_argument(
        "--exit-code", action="store_true", help="with --diff, exit 1 if there is something to fix"
    )


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    if options.exit_code and not options.diff:
        raise UsageError("--exit-code needs --diff")
    if options.write and not options.paths:
        raise UsageError("--write needs files or folders, not standard input")
    sources = read_manifests(options, stdin)
    settings, again, namespace = read_settings(options), read_again(options), options.namespace
    if options.write:
        from ..api.writing import write

        fixed = write(sources, settings, namespace=namespace, again=again)
        return Outcome(b"", summary(fixed, quiet=options.quiet))
    fixed = fix(sources, settings, namespace=namespace, again=again, with_output=not options.diff)
    return Outcome(
        fixed.diff() if options.diff else fixed.output,
        summary(fixed, quiet=options.quiet),
        int(options.exit_code and bool(fixed.changed_streams())),
    )
