"""`fix-webhooks build`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import IO

from ..api.building import build
from ..krm import Outcome
from ..loading.kustomize import BuildArguments
from ..settings.layers import Layer
from .inputs import read_settings
from .summary import summary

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
    layers = read_settings(options)
    return run_build(
        options.folder, layers, options.kustomize_flags, options.namespace, quiet=options.quiet
    )


def run_build(
    folder: str, layers: list[Layer], flags: Sequence[str], namespace: str, *, quiet: bool = False
) -> Outcome:
    fixed = build(folder, layers, flags=flags, namespace=namespace)
    messages = summary(fixed, quiet=quiet)
    if not (output := BuildArguments.parse(flags).output):
        return Outcome(fixed.output, messages)
    from ..loading.writing import write_output

    write_output(output, fixed.output, fixed.streams)
    return Outcome(b"", messages)
