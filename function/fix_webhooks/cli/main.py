"""The entry points. `run` is the bytes-to-bytes core; the rest deals with the process."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from typing import BinaryIO, NoReturn

from .outcome import Outcome

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run(arguments: list[str], stdin: BinaryIO | None) -> Outcome:
    """`stdin` is None on a terminal."""
    from importlib import import_module

    from .options import parse_options

    options = parse_options(arguments)
    if not (stdin or options.paths or options.config or options.assignments):
        from .parser import parser_for

        return Outcome(parser_for(options.command).format_help().encode(), exit_code=2)
    command = import_module(f".{options.command}", __package__)
    return guarded(lambda: command.run(options, stdin))


def guarded(command: Callable[[], Outcome]) -> Outcome:
    from ..krm import KrmError
    from ..krm.limits import MAX_DEPTH

    sys.setrecursionlimit(max(sys.getrecursionlimit(), 8 * MAX_DEPTH))
    try:
        return command()
    except KrmError as error:
        return Outcome.failure(error)
    except RecursionError:
        return Outcome.failure(KrmError(f"nesting is over the limit of {MAX_DEPTH} levels"))
    except MemoryError:
        pass  # the message is made below, once the memory is free again
    return Outcome.failure(KrmError("the input does not fit in memory"))


def main() -> NoReturn:
    has_input = sys.stdin is not None and not sys.stdin.isatty()
    _as_process(lambda: run(sys.argv[1:], sys.stdin.buffer if has_input else None))


def helm_main() -> NoReturn:
    def command() -> Outcome:
        from .helm_wrapper import run as run_helm

        return guarded(lambda: run_helm(sys.argv[1:]))

    _as_process(command)


def _as_process(command: Callable[[], Outcome]) -> NoReturn:
    # The process is short and makes next to no cycles, so collecting and tearing down only
    # cost time: a tenth of a small run.
    gc.disable()
    try:
        outcome = command()
        _write(2, outcome.stderr.encode(errors="backslashreplace"))
        _write(1, outcome.stdout)
        exit_code = outcome.exit_code
    except KeyboardInterrupt:
        exit_code = _INTERRUPTED
    except BrokenPipeError:
        exit_code = _PIPE_CLOSED
    except OSError as error:
        _write(2, f"fix-webhooks: error: {error}\n".encode(errors="backslashreplace"))
        exit_code = 1
    os._exit(exit_code)


def _write(descriptor: int, data: bytes) -> None:
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)
