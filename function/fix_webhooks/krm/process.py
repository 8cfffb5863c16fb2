"""A function as a process: standard input and output, limits, signals and exit codes."""

import gc
import os
import select
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from typing import IO, NoReturn, Self

from .limits import MAX_DEPTH, MAX_INPUT_BYTES, MIB
from .results import KrmError, Place, report
from .syntax_check import allow_forking

_INTERRUPTED = 130
_PIPE_CLOSED = 141


@dataclass
class Outcome:
    """What a command produced. Nothing is printed before the command has finished."""

    stdout: bytes
    messages: Sequence[str] = ()
    exit_code: int = 0

    @classmethod
    def of_text(cls, stdout: str, messages: Sequence[str] = (), exit_code: int = 0) -> Self:
        return cls(stdout.encode(errors="backslashreplace"), messages, exit_code)

    @classmethod
    def failure(cls, error: KrmError) -> Self:
        return cls(error.output, report(error.results), error.exit_code)

    def stderr(self, program: str) -> str:
        return "".join(f"{program}: {line}\n" for line in self.messages)


def standard_input() -> IO[bytes] | None:
    """None on a terminal, where there is nothing to wait for."""
    return None if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer


def read_limited(reader: IO[bytes], file: str) -> bytes:
    data = BytesIO()
    while (chunk := reader.read(MIB)) != b"":
        if chunk is None:  # a non-blocking pipe that is empty for now
            select.select([reader], [], [])
        elif data.write(chunk) and data.tell() > MAX_INPUT_BYTES:
            limit = MAX_INPUT_BYTES // MIB
            raise KrmError(f"the input is over the limit of {limit} MiB", Place(file))
    return data.getvalue()


@contextmanager
def within_limits() -> Iterator[None]:
    """Makes room for the deepest input that is allowed, and names a limit that is passed."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 8 * MAX_DEPTH))
    out_of_memory = KrmError("the input does not fit in memory")  # made while there is some
    try:
        yield
    except RecursionError:
        raise KrmError(f"nesting is over the limit of {MAX_DEPTH} levels") from None
    except MemoryError:
        raise out_of_memory from None


def run_as_process(program: str, command: Callable[[], Outcome]) -> NoReturn:
    """Prints what `command` produced, and exits."""
    # The process is short and makes next to no cycles, so collecting and tearing down only
    # cost time: a tenth of a small run.
    gc.disable()
    allow_forking()
    try:
        outcome = command()
        _say(outcome.stderr(program))
        if outcome.stdout and not sys.__stdout__:
            raise OSError("standard output is closed")
        _write(1, outcome.stdout)
        exit_code = outcome.exit_code
    except KeyboardInterrupt:
        exit_code = _INTERRUPTED
    except BrokenPipeError:
        exit_code = _PIPE_CLOSED
    except OSError as error:
        _say(f"{program}: error: {error}\n")
        exit_code = 1
    os._exit(exit_code)


def _say(text: str) -> None:
    if sys.__stderr__:  # if it was closed at the start, a file may have its descriptor by now
        with suppress(OSError):  # a broken standard error must not cost the output
            _write(2, text.encode(errors="backslashreplace"))


def _write(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(descriptor, rest) :]
        except BlockingIOError:
            select.select([], [descriptor], [])
