"""What the command line said."""

from __future__ import annotations

from collections.abc import Sequence

SUBCOMMANDS = ("check", "explain", "drift")


class Options:
    command = "fix"
    paths: Sequence[str] = ()
    config: str | None = None
    assignments: Sequence[str] = ()
    namespace = ""
    quiet = False
    diff = False
    format = "text"
    fail_on = "error"
    tool = ""
    into: str | None = None
    live: str | None = None
    trusted: Sequence[str] = ()


def parse_options(arguments: list[str]) -> Options:
    options = Options()
    if arguments and arguments[0] in SUBCOMMANDS:
        options.command, *arguments = arguments
    if options.command == "drift" or any(argument.startswith("-") for argument in arguments):
        # argparse adds a fifth to the start-up, and a function is called without flags.
        from .parser import parse_flags

        vars(options).update(parse_flags(options.command, arguments))
    else:
        options.paths = arguments
    return options
