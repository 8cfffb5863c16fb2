"""Runs a function by the KRM function protocol."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, NoReturn

from .process import Outcome, read_limited, run_as_process, standard_input, within_limits
from .resource_list import ResourceList
from .results import STANDARD_INPUT, KrmError, Result, has_errors, report
from .stream import Stream

# It edits the items, and returns or yields results, or appends them to `results`.
Function = Callable[[ResourceList], Iterable[Result] | None]


@dataclass
class Response:
    """What a function that succeeded gives back."""

    output: bytes
    results: list[Result]


def run(function: Function, data: bytes | Sequence[Stream]) -> Response:
    """A ResourceList in gives a ResourceList out; other manifests give a YAML stream.

    An error, whether raised or reported, is raised as a `KrmError`. Its `output` is what the
    protocol wants printed then.
    """
    resources = None
    try:
        with within_limits():
            resources = ResourceList(data)
            returned = _as_results(function(resources))
            resources.results += returned
            if has_errors(resources.results):
                raise KrmError.of(resources.results)
            return Response(resources.render(), resources.results)
    except KrmError as error:
        if resources and resources.is_wrapped:
            resources.revert()
            resources.results = error.results
            error.output = resources.render()
        raise


def _as_results(returned: Any) -> list[Result]:
    if returned is None:
        return []
    results = list(returned) if isinstance(returned, Iterable) else [returned]
    if not all(isinstance(result, Result) for result in results):
        raise TypeError("a function edits the items in place, and returns only results")
    return results


def main(function: Function) -> NoReturn:
    """Runs `function` from standard input to standard output, and exits."""

    def command() -> Outcome:
        try:
            stdin = standard_input()
            if not stdin:
                return Outcome(b"", ["error: pipe a ResourceList or manifests in"], 2)
            with within_limits(), redirect_stdout(sys.stderr):  # the output is for manifests alone
                response = run(function, read_limited(stdin, STANDARD_INPUT))
        except KrmError as error:
            return Outcome.failure(error)
        return Outcome(response.output, report(response.results))

    run_as_process(os.path.basename(sys.argv[0]), command)
