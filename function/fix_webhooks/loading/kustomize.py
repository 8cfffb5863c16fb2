"""What a run of `kustomize build` gave: its output, its messages and the journal."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO

from ..krm import KrmError, Place, Result, Severity, has_errors, read_limited
from ..settings.layers import Layer
from .files import Source, read_source
from .journal import Entry, Journal, merge_settings
from .kustomize_run import BuildArguments as BuildArguments
from .kustomize_run import KustomizeRun

_DUPLICATE_HINT = (
    "Kustomize refuses a duplicate before anything can merge it. If the copies are in files under "
    "resources:, merge them once with `fix-webhooks --write DIR`; if they come from two charts, "
    "load both with one generator of ours"
)


@dataclass
class Built:
    sources: list[Source]  # one, or the files that Kustomize would write to a folder
    entries: list[Entry]
    warnings: list[Result]  # Kustomize's own


@contextmanager
def started_build(
    folder: str, arguments: BuildArguments, layers: Sequence[Layer]
) -> Iterator[Callable[[], Built]]:
    """Kustomize runs while the caller goes on. What is yielded waits for it."""
    with KustomizeRun(folder, arguments) as run:
        yield with_settings(run, layers)


def with_settings(run: KustomizeRun, layers: Sequence[Layer]) -> Callable[[], Built]:
    run.hand_down(merge_settings(layers))
    return partial(_finish, run)


def _finish(run: KustomizeRun) -> Built:
    exit_code, folder = run.process.wait(), run.folder
    entries = Journal(run.scratch).entries()
    said = _read(run.stderr, folder).decode(errors="replace")
    if exit_code:
        raise _failure(folder, said or f"Kustomize ended with code {exit_code}", entries)
    name, files = f"<build of {folder}>", run.output_folder
    sources = _read_files(files) if files else [Source(name, _read(run.stdout, name))]
    return Built(sources, entries, _as_results("warning", said, folder))


def _read(file: IO[bytes], name: str) -> bytes:
    file.seek(0)
    return read_limited(file, name)


def _read_files(folder: str) -> list[Source]:
    names = sorted(os.listdir(folder))
    return [Source(name, read_source(os.path.join(folder, name)).data) for name in names]


def _as_results(severity: Severity, said: str, folder: str) -> list[Result]:
    lines = filter(None, map(str.strip, said.replace("\t", " ").splitlines()))
    return [Result(severity, line.removeprefix("# Warning: "), Place(folder)) for line in lines]


def _failure(folder: str, said: str, entries: list[Entry]) -> KrmError:
    ours = [result for entry in entries for result in entry.results]
    if has_errors(ours):  # Kustomize would only say that its helm or its function failed
        return KrmError.of(ours)
    causes = []
    if "already registered id" in said or "already defined" in said:
        unresolved = [found for found in ours if found.tags.get("action") == "unresolved"]
        causes = [Result("error", str(found)) for found in unresolved]
        causes = causes or [Result("error", _DUPLICATE_HINT)]
    return KrmError.of([*_as_results("error", said, folder), *causes])
