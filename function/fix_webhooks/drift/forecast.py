"""Reads from the manifests which declared fields a known writer will change."""

from collections.abc import Iterator
from dataclasses import replace

from ..krm import KubeObject, Result
from ..model.endpoint import CA_BUNDLE, Endpoint
from ..model.install import Install
from ..model.inventory import Inventory
from ..model.lifecycle import Lifecycle
from ..model.webhook import Webhook
from ..model.writers import WRITERS, Writer
from .change import Change


def is_declared(endpoint: Endpoint, path: tuple[str, ...]) -> bool:
    """GitOps tools compare only what git declares, even as null. A selector is compared whole."""
    if path[0].endswith("Selector"):
        return path[0] in endpoint.field
    return path[-1] in endpoint.at(*path[:-1])


def written_at_run_time(install: Install) -> Iterator[Change]:
    for endpoint in install.endpoints():
        # With a rule for a rendered CA, the CA and its Secret can part while the app is in sync.
        is_rendered = install.secrets.rendered_with(endpoint)
        done: set[tuple[str, ...]] = {CA_BUNDLE} if is_rendered else set()
        for writer in WRITERS:
            is_open = writer.path not in done and is_declared(endpoint, writer.path)
            if is_open and writer.is_present(install.evidence, endpoint):
                if not writer.terms:
                    done.add(writer.path)
                yield from _change(endpoint, writer)


def _change(endpoint: Endpoint, writer: Writer) -> Iterator[Change]:
    declared = endpoint.at(*writer.path)
    change = Change.of(endpoint, writer.name, writer.path)
    if not writer.terms:
        if writer.value is None or declared != writer.value:
            yield replace(change, is_empty_in_git=not declared)
    elif isinstance(endpoint, Webhook) and (terms := writer.terms_missing_from(endpoint)):
        first = len(declared.items())
        indexes = () if writer.prepends and first else range(first, first + len(terms))
        yield replace(change, terms=tuple(terms), term_indexes=tuple(indexes), cure=writer.cure)


def rendered_cas(install: Install) -> Iterator[Result]:
    """One warning for each Secret that came with a CA."""
    secrets = dict.fromkeys(map(install.secrets.rendered_with, install.endpoints()))
    for secret in filter(None, secrets):
        yield secret.root.result(
            "warning",
            "came with the CA that the API server trusts. If the chart makes both on every render, "
            "this install will drift. They get no rule, because with one a CA and a Secret that do "
            "not match show as in sync, and every call fails. Turn on the chart's cert-manager "
            "option, or render once",
        )


def delete_hooks(inventory: Inventory) -> list[KubeObject]:
    """Argo CD gives the Application of a chart with such a hook a finalizer."""
    hooks = (obj for obj in inventory.objects if obj.kind and obj.may_mention("/hook"))
    return [obj for obj in inventory.deployed(hooks) if Lifecycle.of(obj).runs_on_delete]


def applications(inventory: Inventory) -> list[KubeObject]:
    return [obj for obj in inventory.of_kind("Application") if obj.group == "argoproj.io"]
