"""Starts the real `kustomize build`, with this program standing in for helm.

It does not import `krm`, so that Kustomize can run while that is imported.
"""

import fcntl
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Self

from .programs import (
    HELM_VARIABLE,
    JOURNAL_VARIABLE,
    callers_variable,
    find_program,
    misuse,
    not_found,
)

_FLAGS_WITH_A_VALUE = {
    *("-e", "--env", "--mount", "--network-name", "--load-restrictor", "--reorder"),
    *("-o", "--output", "--helm-command", "--helm-api-versions", "--helm-kube-version"),
}


@dataclass
class BuildArguments:
    """What follows `kustomize build`, and how it is run."""

    folders: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # all but --helm-command and --output
    helm: str = "helm"
    output: str = ""
    variables: dict[str, str] = field(default_factory=dict)  # where the environment has none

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

    @classmethod
    def of_flags(cls, flags: Sequence[str]) -> Self:
        parsed = cls.parse(flags)
        if parsed.folders:
            raise misuse(f"one folder is built at a time, and {parsed.folders[0]} is no flag")
        if not {"-h", "--help"}.isdisjoint(parsed.flags):
            raise misuse("for Kustomize's own flags, run `kustomize build --help`")
        return parsed

    def _take(self, word: str, following: Iterator[str]) -> None:
        flag = word.partition("=")[0] if word.startswith("--") else word[:2]
        value = next(following, None) if word in _FLAGS_WITH_A_VALUE else word[len(flag) :]
        if value is None:
            raise misuse(f"{flag} needs a value")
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


class KustomizeRun(ExitStack):
    """It runs from its making on. Leaving it as a context ends it, and removes its files."""

    def __init__(self, folder: str, arguments: BuildArguments) -> None:
        super().__init__()
        self.folder, self.arguments = folder, arguments
        command, environment = _find_kustomize()
        with ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(
                prefix="fix-webhooks-", ignore_cleanup_errors=True
            )
            self.scratch = stack.enter_context(scratch)
            self.stdout = stack.enter_context(tempfile.TemporaryFile())
            self.stderr = stack.enter_context(tempfile.TemporaryFile())
            # A run below the build waits at this lock until the settings have been read.
            self._settings = stack.enter_context(open(f"{self.scratch}/settings", "w"))
            fcntl.flock(self._settings, fcntl.LOCK_EX)
            command += ["--enable-helm", f"--helm-command={_helm_stand_in(self.scratch)}"]
            self.output_folder = f"{self.scratch}/output" if os.path.isdir(arguments.output) else ""
            if self.output_folder:
                os.mkdir(self.output_folder)
                command.append(f"--output={self.output_folder}")
            environment |= {
                JOURNAL_VARIABLE: self.scratch,
                HELM_VARIABLE: arguments.helm,
                "FIX_WEBHOOKS_PYTHON": sys.executable,
            }
            self.process = subprocess.Popen(
                [*command, *arguments.flags, "--", folder],
                env=arguments.variables | environment,
                stdin=subprocess.DEVNULL,
                stdout=self.stdout,
                stderr=self.stderr,
            )
            stack.enter_context(self.process)
            stack.callback(self.process.kill)
            self.enter_context(stack.pop_all())

    def hand_down(self, settings: str) -> None:
        self._settings.write(settings)
        self._settings.flush()
        fcntl.flock(self._settings, fcntl.LOCK_UN)


def _find_kustomize() -> tuple[list[str], dict[str, str]]:
    # A plugin of one build may start another, which begins anew.
    inherited = map(callers_variable, ("kustomize", "helm"))
    environment = {key: os.environ[key] for key in os.environ.keys() - inherited}
    for name, verb in (("kustomize", "build"), ("kubectl", "kustomize")):
        if found := find_program(name, environment):
            return [found[0], verb], found[1]
    raise not_found("neither kustomize nor kubectl is on PATH")


def _helm_stand_in(scratch: str) -> str:
    if not getattr(sys, "frozen", False):
        return os.path.join(os.path.dirname(os.path.abspath(__file__)), "helm-stand-in")
    link = os.path.join(scratch, "fix-webhooks-helm")  # the static executable goes by its name
    os.symlink(sys.executable, link)
    return link
