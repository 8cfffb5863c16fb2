"""The real programs: those in .tools/ if `make tools` installed them, else those on PATH."""

import os
import shutil
import subprocess
from pathlib import Path

from ..support import BIN, ROOT

TOOLS = ROOT / ".tools"
CORPUS = Path(os.environ.get("CORPUS", "corpus")).absolute()  # only for tests/corpus
EXEC_FLAGS = ["--enable-alpha-plugins", "--enable-exec"]


def search_path(*first):
    return os.pathsep.join(map(str, [*first, BIN, TOOLS / "main/bin", os.environ["PATH"]]))


def tool(name):
    path = shutil.which(name, path=search_path())
    assert path, f"{name} is missing; run `make tools`"
    return path


def versions(name):
    """Each installed version. A missing program stays in the list, so its tests fail."""
    return [str(path) for path in sorted(TOOLS.glob(f"*/bin/{name}"))] or [name]


def version_id(path):
    return "-".join(path.split("/")[-3::2])


def call(*command, stdin=None, cwd=None, env=None):
    return subprocess.run(
        [str(word) for word in command],
        input=stdin.encode() if isinstance(stdin, str) else stdin or b"",
        cwd=cwd,
        env=os.environ | {"PATH": search_path()} | (env or {}),
        capture_output=True,
        timeout=900,
    )


def succeed(*command, **options):
    done = call(*command, **options)
    assert done.returncode == 0, (done.stderr + done.stdout[-2000:]).decode()
    return done.stdout
