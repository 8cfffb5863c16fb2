"""Resolves objects that are in the input more than once, by following Helm's lifecycle."""

from __future__ import annotations

from collections.abc import Iterator

from ...krm import KubeObject, Result, Severity
from ...model.identity import duplicates
from ...model.install import Install
from ...model.webhook import is_configuration


def merge_duplicates(install: Install) -> Iterator[Result]:
    removed: list[KubeObject] = []
    for same_id in duplicates(install.inventory):
        # Most installs have no duplicate, and should not pay for these imports.
        from .configurations import merge_configurations
        from .copies import Copy
        from .other_kinds import keep_one

        groups = install.inventory.tree.deployed_together(same_id)
        if len(groups) > 1 and is_configuration(same_id[0]):
            yield _kept_apart(groups[0][0], groups[1][0])
        for group in groups:
            if len(group) > 1:
                copies = [Copy(obj, order) for order, obj in enumerate(group)]
                if is_configuration(group[0]) and any(copy.lasts for copy in copies):
                    yield from merge_configurations(install, copies)
                else:
                    yield from keep_one(copies)
                removed += [obj for obj in group if obj.is_removed]
    yield from _unlist_emptied_files(install, removed)


def _kept_apart(first: KubeObject, second: KubeObject) -> Result:
    message = (
        f"not merged with the copy at {first.place}, which another folder or Kustomization has"
    )
    # An orchestrator's tree is expected to hold environments; one output stream is not.
    severity: Severity = "info" if second.annotated_file else "warning"
    return second.root.result(severity, message, action="kept-apart")


def _unlist_emptied_files(install: Install, removed: list[KubeObject]) -> Iterator[Result]:
    """`kustomize fn run` deletes a file whose items are gone, which would break its listing."""
    tree = install.inventory.tree
    listed = {
        tree.file_of(obj) for obj in removed if obj.annotated_file and tree.kustomizations(obj)
    }
    if not listed:
        return
    emptied = listed - {
        tree.file_of(obj) for obj in install.inventory.objects if not obj.is_removed
    }
    entries = [entry for file in sorted(emptied) for entry in tree.listings(file)]
    for entry in sorted(entries, key=lambda entry: entry.path, reverse=True):
        result = entry.changed(f"removed {entry.text()} from {entry.path[0]}: the merge emptied it")
        entry.delete()
        yield result
