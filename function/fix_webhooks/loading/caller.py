"""Kustomize tells neither a function nor helm which folder it works on. Its command line does."""

import os
from contextlib import suppress
from pathlib import Path

_VERBS = {"build", "kustomize", "run", "render", "eval"}
_MOST_ANCESTORS = 6  # scripts and the static executable's loaders may stand in between


def callers_folders() -> list[str]:
    """The folders that the calling Kustomize or kpt works on.

    There are none without /proc, as on macOS, or where the caller is outside the container.
    """
    process = os.getppid()
    with suppress(OSError):
        for _ in range(_MOST_ANCESTORS):
            words = os.fsdecode(Path(f"/proc/{process}/cmdline").read_bytes()).split("\0")[1:]
            if verbs := [index for index, word in enumerate(words) if word in _VERBS]:
                return list(filter(os.path.isdir, words[verbs[0] + 1 :])) or [os.curdir]
            process = int(Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()[1])
    return []
