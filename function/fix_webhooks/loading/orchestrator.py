"""Looks on disk for what `kustomize fn run` does not send: links, and `Kustomization` files."""

import os

from ..krm import KubeObject, Stream
from ..model.file_tree import KUSTOMIZATION_FILES, Files
from .caller import callers_folders
from .files import read_source


def observe_files(items: list[KubeObject]) -> Files:
    names = sorted({os.path.normpath(obj.annotated_file) for obj in items if obj.annotated_file})
    for root in (*callers_folders(), os.curdir) if names else ():
        if all(os.path.isfile(os.path.join(root, name)) for name in names):
            return _files_below(root, names)
    return Files()


def _files_below(root: str, names: list[str]) -> Files:
    by_inode: dict[tuple[int, int], list[str]] = {}
    for name in names:
        status = os.stat(os.path.join(root, name))
        by_inode.setdefault((status.st_dev, status.st_ino), []).append(name)
    paths = {name: same for same in by_inode.values() for name in same}
    unsent = []
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in set(KUSTOMIZATION_FILES).intersection(files):
            path = os.path.join(folder, file)
            if (name := os.path.relpath(path, root)) not in paths:
                paths[name] = [name]
                unsent += Stream(read_source(path).data, name).objects
    return Files(paths, unsent)
