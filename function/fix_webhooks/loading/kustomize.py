"""Runs the real `kustomize build`, with this program standing in for helm."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Self

from ..krm import KrmError, Place, Result, Severity, UsageError, has_errors, read_limited
from ..settings.layers import Layer
from .files import Source, read_source
from .journal import JOURNAL_VARIABLE, Entry, Journal
from .programs import HELM_VARIABLE, callers_variable, find_program

_FLAGS_WITH_A_VALUE = {
    *("-e", "--env", "--mount", "--network-name", "--load-restrictor", "--reorder"),
    *("-o", "--output", "--helm-command", "--helm-api-versions", "--helm-kube-version"),
}
_DUPLICATE_HINT = (
    "Kustomize refuses a duplicate under resources: before anything can merge it; "
    "merge those files once with `fix-webhooks --write PATH`"
)


@dataclass
class BuildArguments:
    """What follows `kustomize build`."""

    folders: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # all but the two below
    helm: str = "helm"
    output: str = ""

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Self:
        parsed, words = cls(), iter(arguments)
        for word in words:
            if word == "--":
                parsed.folders += words
            elif not word.startswith("-"):
                parsed.folders.append(word)
            else:
                parsed._take(word, words)
        return parsed

    def _take(self, word: str, following: Iterator[str]) -> None:
        flag = word.partition("=")[0] if word.startswith("--") else word[:2]
        value = next(following, None) if word in _FLAGS_WITH_A_VALUE else word[len(flag) :]
        if value is None:
            raise UsageError(f"{flag} needs a value")
        if word != flag:
            value = value.removeprefix("=")
        if flag in ("-o", "--output"):
            self.output = value
        elif flag == "--helm-command":
            self.helm = os.path.abspath(value) if os.sep in value else value
        else:
            self.flags += [word, value] if word in _FLAGS_WITH_A_VALUE else [word]

    def turns_on(self, switch: str) -> bool:
        return not {switch, f"{switch}=true"}.isdisjoint(self.flags)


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
    command, environment = _find_kustomize()
    with (
        tempfile.TemporaryDirectory(prefix="fix-webhooks-") as scratch,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        journal = Journal.create(scratch, layers)
        command += ["--enable-helm", f"--helm-command={_helm_stand_in(scratch)}", *arguments.flags]
        files = os.path.join(scratch, "output") if os.path.isdir(arguments.output) else ""
        if files:
            os.mkdir(files)
            command.append(f"--output={files}")
        environment |= {
            JOURNAL_VARIABLE: scratch,
            HELM_VARIABLE: arguments.helm,
            "FIX_WEBHOOKS_PYTHON": sys.executable,
        }
        process = subprocess.Popen(
            [*command, "--", folder],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
        )

        def finish() -> Built:
            exit_code = process.wait()
            entries, said = journal.entries(), _read(stderr, folder).decode(errors="replace")
            if exit_code:
                raise _failure(folder, said or f"Kustomize ended with code {exit_code}", entries)
            name = f"<build of {folder}>"
            sources = _read_files(files) if files else [Source(name, _read(stdout, name))]
            return Built(sources, entries, _as_results("warning", said, folder))

        with process:
            try:
                yield finish
            finally:
                process.kill()


def _find_kustomize() -> tuple[list[str], dict[str, str]]:
    # A plugin of one build may start another, which begins anew.
    inherited = map(callers_variable, ("kustomize", "helm"))
    environment = {key: os.environ[key] for key in os.environ.keys() - inherited}
    for name, verb in (("kustomize", "build"), ("kubectl", "kustomize")):
        if found := find_program(name, environment):
            return [found[0], verb], found[1]
    raise KrmError("neither kustomize nor kubectl is on PATH")


def _helm_stand_in(scratch: str) -> str:
    if not getattr(sys, "frozen", False):
        return os.path.join(os.path.dirname(os.path.abspath(__file__)), "helm-stand-in")
    link = os.path.join(scratch, "fix-webhooks-helm")  # the static executable goes by its name
    os.symlink(sys.executable, link)
    return link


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
