"""Reads a repository for `check` and `explain`. One bad file in a folder does not stop them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import IO

from ..krm import KrmError, Place, ResourceList, Result, Stream
from ..model.coverage import Coverage
from ..model.file_tree import KUSTOMIZATION_FILES, Files, FileTree
from .files import CHART_FILE, Source, Sources, cannot_read, no_files, no_manifests, walk

_CHART_FOLDERS = ("templates", "charts", "crds")


@dataclass
class Scan:
    sources: Sequence[Source]
    found: set[str] = field(default_factory=set)  # the sources that the user did not name
    coverage: Coverage = field(default_factory=Coverage)
    may_be_empty: bool = False  # False for a pipe, which is empty when the step before it failed

    def parse(self) -> tuple[list[Stream], list[Result]]:
        """The streams, and a warning for each file that was found and cannot be read."""
        streams, unread = [], []
        for source in self.sources:
            if source.name not in self.found:
                streams.append(source.parse())
                continue
            try:
                streams.append(_parse_among_others(source))
            except KrmError as error:
                unread.append(_warning(error))
        return streams, unread


def _parse_among_others(source: Source) -> Stream:
    """Raises now what would stop the whole run later."""
    stream = source.parse()
    if ResourceList([stream]).is_wrapped:
        raise KrmError("a ResourceList is read only when it is named alone", Place(source.name))
    FileTree(stream.objects, Files({source.name: source.paths}))
    return stream


def _warning(error: KrmError) -> Result:
    return replace(error.result, severity="warning")


def scan_paths(
    paths: Sequence[str], stdin: IO[bytes] | None = None, exclude: Sequence[str] = ()
) -> Scan:
    """With `stdin`, the path `-` stands for it."""
    sources, scan = Sources(), Scan([], may_be_empty=bool(paths))
    named = set()
    for path in paths:
        if path == "-" and stdin:
            sources.add_standard_input(stdin)
            scan.may_be_empty = False
        elif _is_excluded(path, os.curdir, exclude):
            continue
        elif chart := _chart_of_templates(path):
            scan.coverage.charts.append(chart)
        elif os.path.isdir(path):
            for file in _files_below(path, exclude, scan.coverage):
                try:
                    if os.path.exists(file) and not os.path.isfile(file):
                        raise KrmError("is not a regular file", Place(file))
                    scan.found.add(sources.add(file).name)
                except KrmError as error:
                    scan.coverage.unread.append(_warning(error))
        else:
            source = sources.add(path)
            named.add(source.name)
            if not (source.data.strip() or os.path.isfile(path)):  # as from <(helm template)
                raise no_manifests(path)
    scan.sources = sources.in_order()
    scan.found -= named
    return scan


def _chart_of_templates(path: str) -> str:
    chart = os.path.normpath(os.path.join(path, os.pardir))
    is_templates = os.path.basename(os.path.abspath(path)) == "templates"
    return chart if is_templates and os.path.isfile(os.path.join(chart, CHART_FILE)) else ""


def _files_below(root: str, exclude: Sequence[str], coverage: Coverage) -> Iterator[str]:
    # What lies above both this folder and the working directory is not the user's tree.
    base = root if os.path.relpath(root).split(os.sep)[0] == os.pardir else os.curdir

    def note(error: OSError) -> None:
        if error.filename == root:
            raise cannot_read(error, root)
        coverage.unread.append(_warning(cannot_read(error, error.filename)))

    def kept(parent: str, names: list[str]) -> list[str]:
        return [n for n in names if not _is_excluded(os.path.join(parent, n), base, exclude)]

    is_empty = True
    for parent, folders, files in walk(root, note):
        is_empty &= not files
        if _is_excluded(parent, base, exclude):
            is_empty = False
            folders.clear()
            continue
        steps = os.path.abspath(parent).split(os.sep)
        coverage.folders.update("/".join(steps[start:]) for start in range(len(steps)))
        if CHART_FILE in files:
            coverage.charts.append(os.path.normpath(parent))
            # A repository's root or a kustomization may be a chart and hold manifests as well.
            if parent != root and set(KUSTOMIZATION_FILES).isdisjoint(files):
                folders.clear()
                continue
            folders[:] = [name for name in folders if name not in _CHART_FOLDERS]
        yield from (os.path.normpath(os.path.join(parent, name)) for name in kept(parent, files))
    if is_empty:
        raise no_files(root)


def _is_excluded(path: str, root: str, globs: Sequence[str]) -> bool:
    """A glob fits the whole path, or any run of its steps below `root`."""
    if not globs:
        return False
    below = os.path.relpath(path, root)
    steps = [] if below.split(os.sep)[0] in (os.curdir, os.pardir) else below.split(os.sep)
    runs = ["/".join(steps[i:j]) for j in range(len(steps) + 1) for i in range(j)]
    whole = [os.path.normpath(path), os.path.relpath(path), os.path.abspath(path)]
    whole += ("/".join(steps[:j]) for j in range(1, len(steps)) if root == os.curdir)
    for glob in globs:
        pattern = os.path.normpath(glob)
        patterns = {pattern, pattern.removeprefix("**/").replace("/**/", "/")}
        spellings = whole if glob.startswith("./") else whole + runs
        if any(fnmatchcase(s, each) for s in spellings if s != os.curdir for each in patterns):
            return True
    return False
