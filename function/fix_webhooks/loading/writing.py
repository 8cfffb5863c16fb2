"""Replaces files."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from ..krm import Place, Stream, UsageError


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keeps another run from replacing the file between this one's read and its write."""
    try:
        # The lock is on the folder, since the file is another one once it has been replaced.
        folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
    except OSError as error:
        raise UsageError(f"cannot be read: {error.strerror}", Place(path)) from None
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def replace_file(path: str, text: bytes) -> None:
    """All or nothing, keeping the file's owner, its permissions and any symlink to it."""
    real = os.path.realpath(path)
    try:
        old = os.stat(real)
        with tempfile.TemporaryDirectory(prefix=".", dir=os.path.dirname(real)) as scratch:
            with open(os.path.join(scratch, "new"), "wb") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            os.chown(file.name, old.st_uid, old.st_gid)
            shutil.copymode(real, file.name)
            os.replace(file.name, real)
    except OSError as error:
        raise UsageError(f"cannot be written: {error.strerror}", Place(path)) from None


def write_output(path: str, text: bytes, files: list[Stream]) -> None:
    """As Kustomize's `--output`: `text` into a file, or `files` into a folder that is there."""
    contents = {path: text}
    if os.path.isdir(path):
        # A stream that Kustomize did not write holds an object that the fix added.
        names = (
            f.file if f.file.endswith(".yaml") else f"added-{i}.yaml" for i, f in enumerate(files)
        )
        contents = {os.path.join(path, n): f.render() for n, f in zip(names, files, strict=True)}
    for target, content in contents.items():
        if os.path.isfile(target):
            replace_file(target, content)
        elif content:
            with open(target, "wb") as file:
                file.write(content)
