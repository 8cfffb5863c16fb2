"""Kustomize tells neither a function nor helm what it was asked to do. Its command line does.

That cannot be seen without /proc, as on macOS, or where the caller is outside the container.
"""

import os
import re
from contextlib import suppress
from itertools import pairwise

_PROGRAMS = re.compile("kustomize|kubectl|kpt")
_VERBS = {"build", "kustomize", "run", "render", "eval"}
_OUTPUT_FLAGS = ("-o", "--output", "--results-dir")
_MOST_ANCESTORS = 6  # scripts and the static executable's loaders may stand in between


def _read(process: int, name: str) -> str:
    with open(f"/proc/{process}/{name}", "rb") as file:
        return os.fsdecode(file.read())


def _command_line() -> tuple[str, list[str]]:
    """The working directory of the calling Kustomize or kpt, and the words from its verb on."""
    process = os.getppid()
    with suppress(OSError):
        for _ in range(_MOST_ANCESTORS):
            program, *words = _read(process, "cmdline").split("\0")
            verbs = [index for index, word in enumerate(words) if word in _VERBS]
            if verbs and _PROGRAMS.search(os.path.basename(program)):
                return os.readlink(f"/proc/{process}/cwd"), words[verbs[0] :]
            process = int(_read(process, "stat").rpartition(")")[2].split()[1])
    return "", []


def callers_folders() -> list[str]:
    """The folders that the caller works on."""
    directory, words = _command_line()
    named = (word for flag, word in pairwise(words) if word and flag not in _OUTPUT_FLAGS)
    folders = [os.path.normpath(os.path.join(directory, word)) for word in named]
    return list(filter(os.path.isdir, folders)) or ([directory] if words else [])


def caller_loads_from_anywhere() -> bool:
    """Whether the caller has turned its own load restrictor off, as Config Sync does."""
    flags = " ".join(_command_line()[1])
    return re.findall(r" --load[-_]restrictor[= ](\w+)", flags)[-1:] == ["LoadRestrictionsNone"]
