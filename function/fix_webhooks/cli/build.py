"""`fix-webhooks build`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import IO, TYPE_CHECKING

from ..loading.kustomize_run import BuildArguments, KustomizeRun

if TYPE_CHECKING:  # the rest is imported once Kustomize runs
    from ..krm import Outcome

DESCRIPTION = """\
Run `kustomize build --enable-helm` on a kustomization as it is. Merge duplicates
as each chart is loaded, and make every other decision on the final output.
Flags after -- go to Kustomize."""


def add_flags(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] DIR [-- KUSTOMIZE_FLAG...]"
    parser.add_argument(
        "folder",
        nargs="?",
        default=os.curdir,
        metavar="DIR",
        help="a kustomization's folder or URL",
    )
    parser.set_defaults(kustomize_flags=[])


def run(options: Namespace, stdin: IO[bytes] | None) -> Outcome:
    return start(options)()


def start(options: Namespace) -> Callable[[], Outcome]:
    arguments = BuildArguments.of_flags(options.kustomize_flags)
    return partial(finish, KustomizeRun(options.folder, arguments), options)


def finish(kustomize: KustomizeRun, options: Namespace) -> Outcome:
    with kustomize:
        from ..api.building import finish_build
        from ..krm import Outcome
        from .inputs import read_settings
        from .summary import summary

        fixed = finish_build(kustomize, read_settings(options), options.namespace)
    messages = summary(fixed, quiet=options.quiet)
    if not kustomize.arguments.output:
        return Outcome(fixed.output, messages)
    from ..loading.writing import write_output

    write_output(kustomize.arguments.output, fixed.output, fixed.streams)
    return Outcome(b"", messages)
