"""The entry points. `run` is the bytes-to-bytes core.

Importing `krm` takes as long as Kustomize or helm need for a small chart. So this module imports
it late, and a command that runs one of them starts it first.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import IO, TYPE_CHECKING, NoReturn

from .flags import PROGRAM, parser_for

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from types import ModuleType

    from ..krm import Outcome

_SUBCOMMANDS = ("build", "patch", "check", "explain", "drift")


def run(arguments: list[str], stdin: IO[bytes] | None) -> Outcome:
    """`stdin` is None on a terminal."""
    from ..krm import Outcome

    command, parser = _command(arguments)
    if not (arguments or stdin):
        return Outcome(parser.format_help().encode(), exit_code=2)
    return guarded(partial(command.run, _options(parser, arguments), stdin))


def _command(arguments: list[str]) -> tuple[ModuleType, ArgumentParser]:
    name = arguments[0] if arguments and arguments[0] in _SUBCOMMANDS else "fix"
    command = import_module(f".{name}", __package__)
    return command, parser_for(name, command.DESCRIPTION, command.add_flags)


def _options(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    if arguments[:1] == ["build"] and "--" in arguments:  # what follows is Kustomize's
        cut = arguments.index("--")
        parser.set_defaults(kustomize_flags=arguments[cut + 1 :])
        arguments = arguments[:cut]
    is_named = arguments and arguments[0] in _SUBCOMMANDS
    return parser.parse_intermixed_args(arguments[1:] if is_named else arguments)


def guarded(command: Callable[[], Outcome]) -> Outcome:
    from ..krm import KrmError, Outcome, within_limits

    try:
        with within_limits():
            return command()
    except KrmError as error:
        return Outcome.failure(error)


def _start_and_finish(start: Callable[[], Callable[[], Outcome]]) -> NoReturn:
    try:
        finish = start()
    except Exception as error:  # it is reported like any other, once `krm` is there
        finish = partial(_raise, error)
    from ..krm import run_as_process

    run_as_process(PROGRAM, partial(guarded, finish))


def _raise(error: Exception) -> NoReturn:
    raise error


def main() -> NoReturn:
    arguments = sys.argv[1:]
    if arguments[:1] == ["build"]:
        command, parser = _command(arguments)
        _start_and_finish(partial(command.start, _options(parser, arguments)))
    from ..krm import run_as_process, standard_input

    run_as_process(PROGRAM, lambda: run(arguments, standard_input()))


def helm_main() -> NoReturn:
    from .helm_wrapper import start

    _start_and_finish(partial(start, sys.argv[1:]))


def kustomize_main() -> NoReturn:
    from .kustomize_wrapper import start

    _start_and_finish(partial(start, sys.argv[1:]))
