"""Guards the files that `kustomize fn run` and kpt rewrite. They delete one that is left empty."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from ...krm import KubeObject, Place, Result
from ...model.file_tree import looks_like_a_patch
from ...model.inventory import Inventory
from .copies import content


class OrchestratedFiles:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._tree = inventory.tree

    @cached_property
    def _by_file(self) -> dict[str, list[KubeObject]]:
        by_file: dict[str, list[KubeObject]] = {}
        for obj in self._inventory.objects:
            by_file.setdefault(self._tree.file_of(obj), []).append(obj)
        return by_file

    @cached_property
    def _twins(self) -> dict[str, str]:
        """For each file that may be one file with another, that other's name."""
        tree = self._tree
        alike: dict[Hashable, list[str]] = {}
        for file, objects in self._by_file.items():
            items = tuple(map(content, objects))
            # Files that were seen on disk are known to be apart from those of other installs.
            paths = tree.files.paths.get(file)
            alike.setdefault((items, paths and tree.scope_of(objects[0])), []).append(file)
        return {
            file: files[file == files[0]] for files in alike.values() if files[1:] for file in files
        }

    def split(self, copies: list[KubeObject]) -> tuple[list[list[KubeObject]], list[Result]]:
        """The groups that are safe to merge, and why they are more than one."""
        if len({obj.annotated_file for obj in copies}) < 2:
            return [copies], []
        groups: dict[str, list[KubeObject]] = {}
        warnings = []
        for obj in copies:
            file, reason = self._tree.file_of(obj), ""
            if twin := self._twins.get(file):
                reason = f"its file has the same items as {twin}, and may be a link to it"
            elif not self._tree.listings(obj) and looks_like_a_patch(obj):
                reason = "it looks like a patch"
            groups.setdefault(file if reason else "", []).append(obj)
            if reason:
                message = f"not merged with the copies in other files, because {reason}"
                warnings.append(obj.root.result("warning", message, action="kept-apart"))
        return list(groups.values()), warnings

    def unlist_emptied(self, removed: list[KubeObject]) -> Iterator[Result]:
        tree = self._tree
        files = {tree.file_of(obj): obj for obj in removed if obj.annotated_file}
        entries = []
        for file, obj in files.items():
            if all(item.is_removed for item in self._by_file[file]):
                message = "the merge emptied this file, so it is deleted"
                yield Result("info", message, Place(file), tags={"action": "changed"})
                entries += tree.listings(obj)
        for entry in sorted(entries, key=lambda entry: entry.path, reverse=True):
            name = entry.text()
            if entry.owner in tree.files.unsent:
                yield entry.result(
                    "error",
                    f"the merge would delete {name}, and a function cannot take it out of this "
                    "file; rename this to kustomization.yaml, or use `fix-webhooks --write`",
                )
            else:
                result = entry.changed(f"removed {name} from {entry.path[0]}: the merge emptied it")
                entry.delete()
                yield result
