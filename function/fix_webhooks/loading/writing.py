"""Replaces files."""

import errno
import fcntl
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from ..krm import KrmError, Place, Stream, UsageError
from .files import cannot_read, read_source


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keeps another run from replacing the file between this one's read and its write."""
    try:
        # The lock is on the folder, since the file is another one once it has been replaced.
        folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
    except OSError as error:
        raise cannot_read(error, path) from None
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def replace_file(path: str, text: bytes) -> None:
    replace_files({path: text})


def replace_files(texts: Mapping[str, bytes]) -> None:
    """All or nothing, keeping each file's owner, its permissions and any symlink to it."""
    with ExitStack() as stack:
        try:
            staged = {}
            for path, text in texts.items():
                staged[path] = stack.enter_context(_staged(os.path.realpath(path), text))
            for path, new in staged.items():
                os.replace(new, os.path.realpath(path))
        except OSError as error:
            raise UsageError(f"cannot be written: {error.strerror}", Place(path)) from None


@contextmanager
def _staged(real: str, text: bytes) -> Iterator[str]:
    old = os.stat(real)
    if not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "it is not a regular file")
    with tempfile.TemporaryDirectory(prefix=".", dir=os.path.dirname(real)) as scratch:
        with open(os.path.join(scratch, "new"), "wb") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.chown(file.name, old.st_uid, old.st_gid)
        shutil.copymode(real, file.name)
        yield file.name


def rewrite_files(texts: Mapping[str, tuple[bytes, bytes]]) -> None:
    """By path, the text that was read and the new one. An edit made in between is not lost."""
    by_folder = {os.path.dirname(os.path.realpath(path)): path for path in texts}
    with ExitStack() as stack:
        for folder in sorted(by_folder):  # in one order, so that two runs cannot deadlock
            stack.enter_context(locked(by_folder[folder]))
        for path, old_and_new in texts.items():
            if os.path.isfile(path) and read_source(path).data not in old_and_new:
                raise KrmError("was changed during the fix, so nothing was written", Place(path))
        replace_files({path: new for path, (_, new) in texts.items()})


def write_output(path: str, text: bytes, files: list[Stream]) -> None:
    """As Kustomize's `--output`: `text` into a file, or `files` into a folder that is there."""
    texts = {path: text}
    if os.path.isdir(path):
        # Kustomize has named each file, except that of an object which the fix added on its own.
        names = (
            f.file if f.file.endswith(".yaml") else f"added_{n}.yaml" for n, f in enumerate(files)
        )
        texts = {os.path.join(path, n): f.render() for n, f in zip(names, files, strict=True)}
    replace_files({name: texts[name] for name in texts if os.path.isfile(name)})
    for name in texts:
        if not os.path.isfile(name):
            with open(name, "wb") as file:
                file.write(texts[name])
