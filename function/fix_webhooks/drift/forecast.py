"""Reads from the manifests which declared fields a known writer will change."""

from collections.abc import Iterator
from dataclasses import replace

from ..krm import KubeObject
from ..model.endpoint import Endpoint
from ..model.install import Install
from ..model.inventory import Inventory
from ..model.lifecycle import Lifecycle
from ..model.webhook import Webhook
from ..model.writers import WRITERS, Writer
from .change import Change
from .rendered import Rendered


def is_declared(endpoint: Endpoint, path: tuple[str, ...]) -> bool:
    """GitOps tools compare only what git declares, even as null. A selector is compared whole."""
    if path[0].endswith("Selector"):
        return path[0] in endpoint.field
    return path[-1] in endpoint.at(*path[:-1])


def written_at_run_time(install: Install, rendered: Rendered) -> Iterator[Change]:
    for endpoint in install.endpoints():
        done: set[tuple[str, ...]] = set()
        for writer in WRITERS:
            is_open = writer.path not in done and is_declared(endpoint, writer.path)
            if is_open and writer.is_present(install.evidence, endpoint):
                if not writer.terms:
                    done.add(writer.path)
                if endpoint.at(*writer.path) not in rendered:
                    yield from _change(endpoint, writer)


def _change(endpoint: Endpoint, writer: Writer) -> Iterator[Change]:
    declared = endpoint.at(*writer.path)
    change = Change.of(endpoint, writer.name, writer.path)
    if not writer.terms:
        if writer.value is None or declared != writer.value:
            # An empty annotation is a value like any other.
            yield replace(change, is_empty_in_git=not declared and writer.path[0] != "metadata")
    elif isinstance(endpoint, Webhook) and (terms := writer.terms_missing_from(endpoint)):
        first = len(declared.items())
        indexes = () if writer.prepends and first else range(first, first + len(terms))
        yield replace(change, terms=tuple(terms), term_indexes=tuple(indexes), cure=writer.cure)


def delete_hooks(inventory: Inventory) -> list[KubeObject]:
    """Argo CD gives the Application of a chart with such a hook a finalizer."""
    hooks = (obj for obj in inventory.objects if obj.kind and obj.may_mention("/hook"))
    return [obj for obj in inventory.deployed(hooks) if Lifecycle.of(obj).runs_on_delete]


def applications(inventory: Inventory) -> list[KubeObject]:
    return [obj for obj in inventory.of_kind("Application") if obj.group == "argoproj.io"]
