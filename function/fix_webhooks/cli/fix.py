"""The main job."""

from __future__ import annotations

from .. import pipeline
from ..krm import KrmError, join_streams
from .inputs import Inputs
from .outcome import Outcome, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from ..krm import Result
    from ..model.install import Install
    from .options import Options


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
        stdout = inputs.resource_list.render(errors)
    return Outcome(stdout, report(errors), exit_code)


def _output(inputs: Inputs, results: list[Result]) -> bytes:
    if not inputs.resource_list:
        return join_streams([*inputs.given, *inputs.loaded])
    for stream in inputs.loaded:
        inputs.resource_list.add_items(stream)
    return inputs.resource_list.render(results)


def _diff(inputs: Inputs) -> bytes:
    from ..krm.diff import unified_diff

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
