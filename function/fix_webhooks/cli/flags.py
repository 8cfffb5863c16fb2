"""The flags that every command has, and the help."""

import argparse
from collections.abc import Callable
from functools import partial

from .. import __version__

PROGRAM = "fix-webhooks"
CONFIG_VARIABLE = "FIX_WEBHOOKS_CONFIG"  # `--config` for the stand-ins
_HELP_WIDTH = 80  # as the descriptions are wrapped
_EXIT_CODES = "exit codes: 0 done; 1 the manifests have an error; 2 wrong usage or settings"


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        from ..settings.model import describe_settings  # imports pydantic

        rows = (
            f"  {name}={values}\n      {meaning}" for name, values, meaning in describe_settings()
        )
        self.epilog = "\n".join(["settings, each with its default first:", *rows, "", _EXIT_CODES])
        return super().format_help()


def parser_for(
    command: str, description: str, add_own_flags: Callable[[argparse.ArgumentParser], None]
) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=PROGRAM if command == "fix" else f"{PROGRAM} {command}",
        description=description,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=_HELP_WIDTH),
        allow_abbrev=False,
    )
    add_own_flags(parser)
    add = parser.add_argument
    add("--config", metavar="FILE", help="a FixWebhooks config or a ConfigMap")
    add(
        "--set",
        dest="assignments",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="one setting",
    )
    add(
        "-n",
        "--namespace",
        default="",
        metavar="NS",
        help="the namespace of objects that name none",
    )
    add("-q", "--quiet", action="store_true", help="print only errors on standard error")
    add("--version", action="version", version=f"{PROGRAM} {__version__}")
    return parser


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)"
    )


def add_again(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--again", metavar="FILE", help="a second render of the same input")
