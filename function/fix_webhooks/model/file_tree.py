"""What the files around the objects say: which are resources, and which are deployed together."""

import posixpath
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..krm import Field, KubeObject
from .webhook import is_configuration

KUSTOMIZATION_FILES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
LISTING_KEYS = ("resources", "bases", "components")
_PATCH_PLUGINS = ("PatchTransformer", "PatchStrategicMergeTransformer")
_DESCRIBING_KINDS = ("", "Kustomization", "Component", *_PATCH_PLUGINS)


@dataclass
class Files:
    """What was seen on disk. Without it, only an orchestrator's path annotations place objects."""

    # By a file's name in the input, its paths in the tree: a link gives it more than one.
    paths: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Kustomizations that an orchestrator did not send, so that they cannot be edited.
    unsent: Sequence[KubeObject] = ()


class FileTree:
    def __init__(self, objects: list[KubeObject], files: Files) -> None:
        self.files = files
        self._objects = objects
        self._listings: dict[str, list[Field]] = {}  # by file or folder: its `resources` entries
        self._other_inputs: set[str] = set()
        self._kustomized: set[str] = set()
        self._scopes: dict[str, Hashable] = {}
        for obj in (*(obj for obj in objects if obj.kind in _DESCRIBING_KINDS), *files.unsent):
            for path in self._paths(obj):
                self._read_description(obj, path)

    def _read_description(self, obj: KubeObject, path: str) -> None:
        folder = posixpath.dirname(path)
        if obj.kind in _PATCH_PLUGINS:
            patches = [obj["path"].text(), *obj["paths"].texts()]
            self._other_inputs.update(_joined(folder, patch) for patch in patches)
        elif posixpath.basename(path) in KUSTOMIZATION_FILES:
            self._kustomized.add(folder)
            self._other_inputs.update(_joined(folder, name) for name in _inputs_of(obj))
            for key in LISTING_KEYS:
                for entry in obj[key].items():
                    self._listings.setdefault(_joined(folder, entry.text()), []).append(entry)

    def file_of(self, obj: KubeObject) -> str:
        """The file's name in the input, or "" for an object from a pipe or a setting."""
        if obj.may_mention("config.kubernetes.io/path") and (file := obj.annotated_file):
            return posixpath.normpath(file)
        return obj.file if obj.file in self.files.paths else ""

    def _paths(self, obj: KubeObject) -> Sequence[str]:
        file = self.file_of(obj)
        return self.files.paths.get(file, (file,)) if file else ()

    def is_other_input(self, obj: KubeObject) -> bool:
        """Local config, a patch or a generator's data, which never reach a cluster."""
        if obj.may_mention("local-config") and obj.is_local_config:
            return True
        return bool(self._other_inputs) and self.is_input_file(self._paths(obj))

    def is_input_file(self, paths: Sequence[str]) -> bool:
        """Whether a kustomization reads the file or the folder, and not as a resource."""
        return not self._other_inputs.isdisjoint(paths)

    def is_listed(self, paths: Sequence[str]) -> bool:
        """Whether a kustomization lists the file or the folder."""
        return any(path in self._listings for path in paths)

    def is_unlisted(self, obj: KubeObject) -> bool:
        """In or below a kustomization's folder, and in nobody's `resources`."""
        if not self._kustomized or self.listings(obj):
            return False
        return any(not self._kustomized.isdisjoint(_folders_above(p)) for p in self._paths(obj))

    def listings(self, obj: KubeObject) -> list[Field]:
        """The `resources` entries that name the object's file."""
        entries = (entry for path in self._paths(obj) for entry in self._listings.get(path, ()))
        return list({(entry.owner, entry.path): entry for entry in entries}.values())

    def kustomizations(self, obj: KubeObject) -> list[KubeObject]:
        return list(dict.fromkeys(entry.owner for entry in self.listings(obj)))

    def includers(self, obj: KubeObject) -> list[KubeObject]:
        """The Kustomizations that build the object, from its own outwards."""
        found = self.kustomizations(obj)
        seen = set(found)
        for kustomization in found:
            for path in self._paths(kustomization):
                for entry in self._listings.get(posixpath.dirname(path) or ".", ()):
                    if entry.owner not in seen:
                        seen.add(entry.owner)
                        found.append(entry.owner)
        return found

    def scope_of(self, obj: KubeObject) -> Hashable:
        """Equal for the objects that are deployed together.

        That goes by the Kustomizations that list them, else by rendered chart, else by folder.
        Unlisted files may be alternatives, so each stands alone.
        """
        file = self.file_of(obj)
        if file and file not in self._scopes:
            path = self._paths(obj)[0]
            folder = posixpath.dirname(path)
            self._scopes[file] = (
                frozenset(self.kustomizations(obj))
                or self._chart_around(folder)
                or (path if self.is_unlisted(obj) else folder)
            )
        return self._scopes.get(file, "")

    def deployed_together(self, objects: list[KubeObject]) -> list[list[KubeObject]]:
        groups: dict[Hashable, list[KubeObject]] = {}
        for obj in objects:
            groups.setdefault(self.scope_of(obj), []).append(obj)
        return list(groups.values())

    def _chart_around(self, folder: str) -> tuple[str] | None:
        """`helm template --output-dir` writes CHART/templates/ and CHART/charts/SUB/templates/."""
        folder = f"./{folder}/"
        for found in re.finditer(r"/(?=(?:charts/[^/]+/)*(?:templates|crds)/)", folder):
            if folder[: found.start()] in self._chart_roots:
                return (folder[: found.start()],)
        return None

    @cached_property
    def _chart_roots(self) -> set[str]:
        roots = set()
        for obj in self._objects:
            for path in self._paths(obj):
                folder = posixpath.dirname(file := f"./{path}")
                within_chart = obj.template.partition("/")[2]
                if within_chart and file.endswith(f"/{within_chart}"):
                    roots.add(file.removesuffix(f"/{within_chart}"))
                elif folder.endswith("/templates"):
                    roots.add(folder.removesuffix("/templates"))
        return roots


def looks_like_a_patch(obj: KubeObject) -> bool:
    """A configuration or CRD that lacks what the API server requires of a whole one."""
    if obj.kind == "CustomResourceDefinition":
        return obj["spec"].is_mapping and "names" not in obj["spec"]
    if obj.kind == "APIService":
        return obj["spec"].is_mapping and "version" not in obj["spec"]
    if not is_configuration(obj):
        return False
    entries = obj["webhooks"].items() if obj["webhooks"].is_list else []
    return "webhooks" not in obj or any(e.is_mapping and _is_partial(e) for e in entries)


def _is_partial(entry: Field) -> bool:
    client = entry["clientConfig"]
    has_address = client.is_mapping and ("url" in client or "service" in client)
    return not has_address or not {"rules", "sideEffects", "failurePolicy"} & set(entry.keys())


def _folders_above(path: str) -> Iterator[str]:
    while path != (path := posixpath.dirname(path)):
        yield path


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))


def _inputs_of(kustomization: KubeObject) -> Iterator[str]:
    for key in ("patches", "patchesStrategicMerge", "patchesJson6902"):
        for patch in kustomization[key].items():
            yield (patch["path"] if patch.is_mapping else patch).text()
    for key in ("generators", "transformers", "validators"):
        yield from kustomization[key].texts()
    for key in ("configMapGenerator", "secretGenerator"):
        for generator in kustomization[key].items():
            yield from (file.rpartition("=")[2] for file in generator["files"].texts())
