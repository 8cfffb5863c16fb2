"""Reads from the manifests which declared fields a known writer will change."""

from collections.abc import Iterator

from ..krm import KubeObject
from ..model.install import Install
from ..model.inventory import Inventory
from ..model.lifecycle import Lifecycle
from ..model.webhook import Webhook
from ..model.writers import WRITERS, Writer
from .change import Change


def position(webhook: Webhook) -> tuple[str, int]:
    return webhook.name, int(webhook.field.path[-1])


def is_declared(webhook: Webhook, path: tuple[str, ...]) -> bool:
    """GitOps tools compare only what git declares. A selector is compared whole."""
    if path[0].endswith("Selector"):
        return webhook.field[path[0]].exists
    return path[-1] in webhook.field.at(*path[:-1]).mapping()


def written_at_run_time(install: Install) -> Iterator[Change]:
    for webhook in install.webhooks():
        done = set()
        for writer in WRITERS:
            if writer.path in done or not is_declared(webhook, writer.path):
                continue
            if value := writer.sign(install.signs, webhook):
                if not writer.terms:
                    done.add(writer.path)
                yield from _change(webhook, writer, value)


def _change(webhook: Webhook, writer: Writer, value: bool | str) -> Iterator[Change]:
    declared = webhook.field.at(*writer.path)
    change = Change(webhook.config, writer.name, writer.path, position(webhook))
    if not writer.terms:
        if declared.value != value:
            yield change._replace(is_empty_in_git=not declared.value)
    elif terms := writer.terms_missing_from(webhook):
        first = len(declared.items())
        indexes = () if writer.prepends and first else range(first, first + len(terms))
        yield change._replace(terms=tuple(terms), term_indexes=tuple(indexes))


def delete_hooks(inventory: Inventory) -> list[KubeObject]:
    """Argo CD gives the Application of a chart with such a hook a finalizer."""
    hooks = (obj for obj in inventory.objects if obj.kind and obj.may_mention("/hook"))
    return [obj for obj in inventory.deployed(hooks) if Lifecycle(obj).runs_on_delete]


def applications(inventory: Inventory) -> list[KubeObject]:
    return [obj for obj in inventory.of_kind("Application") if obj.group == "argoproj.io"]
