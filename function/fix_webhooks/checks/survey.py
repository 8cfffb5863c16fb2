"""What the rules look at, gathered once."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..krm import Field, KrmError, KubeObject
from ..model.backend import Backend
from ..model.install import Install
from ..model.lifecycle import listed
from ..model.startup import Interception, self_interception
from ..model.webhook import Webhook, is_placeholder_ca

IGNORE_ANNOTATION = "fix-webhooks.fn/ignore"


def ignored_rules(obj: KubeObject) -> list[str]:
    return listed(obj["metadata"]["annotations"][IGNORE_ANNOTATION].text())


class Hit(NamedTuple):
    """One case of a rule."""

    field: Field
    message: str
    webhook: str = ""


class Subject:
    """A webhook with its backend, if that is known."""

    def __init__(self, install: Install, webhook: Webhook) -> None:
        backend = install.backends.find(webhook)
        self.webhook = webhook
        self.backend = backend if isinstance(backend, Backend) else None
        self.fails_closed = install.fails_closed(webhook)
        self.timeout = webhook.timeout
        self.port = webhook.client["service"]["port"].integer(443)
        self.has_no_ca = is_placeholder_ca(webhook.client["caBundle"])
        self.conditions = [c["expression"].text() for c in webhook.field["matchConditions"].items()]
        self.own_startup = Interception(None)
        if self.backend:
            self.own_startup = self_interception(install.backends, webhook, self.backend)

    def hit(self, message: str, *path: str) -> Hit:
        name = self.webhook.name
        return Hit(self.webhook.field.at(*path), f"webhook {name} {message}", name)


class Survey:
    def __init__(self, install: Install) -> None:
        self.install = install
        self.inventory = install.inventory

    @cached_property
    def subjects(self) -> list[Subject]:
        """A webhook that is too malformed to read is left to the `invalid` rule."""
        subjects = []
        for config in self.inventory.configurations():
            entries = config["webhooks"]
            for entry in entries.items() if entries.is_list else ():
                try:
                    subjects.append(Subject(self.install, Webhook(entry)))
                except KrmError as error:
                    if error.result.resource != config.reference:
                        raise
        return subjects

    def served(self) -> Iterator[tuple[Subject, Backend]]:
        return ((subject, subject.backend) for subject in self.subjects if subject.backend)
