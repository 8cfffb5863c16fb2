"""What the files around the objects say: which are patches, and which are deployed together."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator

from ..krm import Field, KubeObject

KUSTOMIZATION_FILES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_PATCH_PLUGINS = ("PatchTransformer", "PatchStrategicMergeTransformer")
DESCRIBING_KINDS = ("", "Kustomization", "Component", *_PATCH_PLUGINS)


class FileTree:
    """`given_files` were named on the command line; other objects may carry a path annotation."""

    def __init__(self, describing: Iterable[KubeObject], given_files: Collection[str]) -> None:
        self._given_files = given_files
        self._listings: dict[str, list[Field]] = {}  # by file or folder: its `resources` entries
        self._not_resources: set[str] = set()
        for obj in describing:
            file = self.file_of(obj)
            if not file:
                continue
            folder = posixpath.dirname(file)
            if obj.kind in _PATCH_PLUGINS:
                patches = [obj["path"].text(), *obj["paths"].texts()]
                self._not_resources.update(_joined(folder, patch) for patch in patches)
            elif posixpath.basename(file) in KUSTOMIZATION_FILES:
                self._not_resources.update(_joined(folder, name) for name in _inputs_of(obj))
                for key in ("resources", "bases", "components"):
                    for entry in obj[key].items():
                        self._listings.setdefault(_joined(folder, entry.text()), []).append(entry)

    def file_of(self, obj: KubeObject) -> str:
        file = obj.annotated_file or (obj.file if obj.file in self._given_files else "")
        return posixpath.normpath(file) if file else ""

    def is_resource(self, obj: KubeObject) -> bool:
        """False for local config, patches and a generator's data: they never reach a cluster."""
        return not obj.is_local_config and self.file_of(obj) not in self._not_resources

    def listings(self, file_or_folder: str) -> list[Field]:
        return self._listings.get(file_or_folder, [])

    def kustomizations(self, obj: KubeObject) -> list[KubeObject]:
        return list(dict.fromkeys(entry.owner for entry in self.listings(self.file_of(obj))))

    def overlays(self, obj: KubeObject) -> Iterator[KubeObject]:
        """The Kustomizations that include the object's own, at any depth."""
        pending = self.kustomizations(obj)
        seen = set(pending)
        while pending:
            folder = posixpath.dirname(self.file_of(pending.pop())) or "."
            for entry in self.listings(folder):
                if entry.owner not in seen:
                    seen.add(entry.owner)
                    pending.append(entry.owner)
                    yield entry.owner

    def deployed_together(self, objects: list[KubeObject]) -> list[list[KubeObject]]:
        """Group by the Kustomizations that list them, else by rendered chart, else by folder."""
        charts = {root for obj in objects if (root := self._chart_root(obj))}
        groups: dict[object, list[KubeObject]] = {}
        for obj in objects:
            folder = posixpath.dirname(self.file_of(obj))
            chart = _outermost_chart(folder, charts) if charts else None
            scope = frozenset(self.kustomizations(obj)) or chart or folder
            groups.setdefault(scope, []).append(obj)
        return list(groups.values())

    def _chart_root(self, obj: KubeObject) -> str | None:
        """`helm template --output-dir` writes CHART/templates/ and CHART/charts/SUB/templates/."""
        file = f"./{self.file_of(obj)}"
        if "/templates/" not in file and "/crds/" not in file:
            return None
        within_chart = obj.template.partition("/")[2]
        if within_chart and file.endswith(f"/{within_chart}"):
            return file.removesuffix(f"/{within_chart}")
        folder = posixpath.dirname(file)
        return folder.removesuffix("/templates") if folder.endswith("/templates") else None


def _outermost_chart(folder: str, charts: set[str]) -> tuple[str] | None:
    folder = f"./{folder}/"
    for found in re.finditer(r"/(?=(?:charts/[^/]+/)*(?:templates|crds)/)", folder):
        if folder[: found.start()] in charts:
            return (folder[: found.start()],)
    return None


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))


def _inputs_of(kustomization: KubeObject) -> Iterator[str]:
    for key in ("patches", "patchesStrategicMerge", "patchesJson6902"):
        for patch in kustomization[key].items():
            yield (patch["path"] if patch.is_mapping else patch).text()
    for key in ("configMapGenerator", "secretGenerator"):
        for generator in kustomization[key].items():
            yield from (file.rpartition("=")[2] for file in generator["files"].texts())
