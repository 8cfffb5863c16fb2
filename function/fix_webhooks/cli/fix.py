"""The main job."""

from __future__ import annotations

from typing import BinaryIO

from .. import pipeline
from ..krm import KrmError, Result
from ..model.install import Install
from .inputs import Inputs
from .options import Options
from .outcome import Outcome, report


def run(options: Options, stdin: BinaryIO | None) -> Outcome:
    inputs = Inputs(options, stdin)
    try:
        install = inputs.load()
        results = pipeline.fix(install)
        if not pipeline.has_errors(results):
            stdout = _diff(inputs) if options.diff else _output(inputs, results)
            return Outcome(stdout, summary(install, results, quiet=options.quiet))
        errors, exit_code = [result for result in results if result.severity == "error"], 1
    except KrmError as error:
        errors, exit_code = [error.result], error.exit_code
    stdout = b""
    if inputs.resource_list and not options.diff:
        inputs.resource_list.revert()
        inputs.resources.results = errors
        stdout = inputs.resources.render()
    return Outcome(stdout, report(errors), exit_code)


def _output(inputs: Inputs, results: list[Result]) -> bytes:
    for stream in inputs.loaded:
        inputs.resources.add_stream(stream)
    inputs.resources.results = results
    return inputs.resources.render()


def _diff(inputs: Inputs) -> bytes:
    from ..krm import unified_diff

    return b"".join(map(unified_diff, [*inputs.given, *inputs.loaded]))


def summary(install: Install, results: list[Result], *, quiet: bool) -> list[str]:
    lines = report(results, quiet=quiet)
    left_alone = sum(result.tags.get("action") == "left-alone" for result in results)
    if quiet:
        return lines
    if left_alone:
        count = "1 webhook" if left_alone == 1 else f"{left_alone} webhooks"
        lines.append(
            f"{count} got no self-exclusion: `fix-webhooks explain` says why, "
            "and selfExclusion=always adds one regardless"
        )
    elif not any(install.entries()):
        lines.append("the input has no webhooks")
    return lines
