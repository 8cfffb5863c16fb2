"""Finds the kustomizations that no other one includes."""

import os

from ..model.file_tree import KUSTOMIZATION_FILES, Files, FileTree
from .files import Source
from .scanning import Scan


def outermost(scan: Scan) -> list[Source]:
    """One that does not parse is among them, so that Kustomize says what is wrong with it."""
    files = [s for s in scan.sources if os.path.basename(s.name) in KUSTOMIZATION_FILES]
    streams, _ = Scan(files, {file.name for file in files}).parse()
    objects = [obj for stream in streams for obj in stream.objects]
    tree = FileTree(objects, Files({file.name: file.paths for file in files}))
    # Flux's Kustomization may be in a file of that name too.
    others = {o.file for o in objects if o.kind == "Component" or o.group.endswith("fluxcd.io")}

    def is_included(file: Source) -> bool:
        folders = list(map(os.path.dirname, file.paths))
        return tree.is_listed(folders) or tree.is_input_file(folders)

    return [file for file in files if file.name not in others and not is_included(file)]
