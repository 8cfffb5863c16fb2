"""What the rules look at, gathered once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from ..krm import Field, KrmError, KubeObject
from ..model.backend import Backend
from ..model.endpoint import Endpoint
from ..model.install import Install
from ..model.lifecycle import listed
from ..model.resources import Resources
from ..model.startup import Interception, self_interception
from ..model.webhook import Webhook

IGNORE_ANNOTATION = "fix-webhooks.fn/ignore"


def ignored_rules(obj: KubeObject) -> list[str]:
    try:
        return listed(obj["metadata"]["annotations"][IGNORE_ANNOTATION].text())
    except KrmError:
        return []  # malformed metadata must not hide the finding about it


@dataclass(eq=False)
class Subject:
    """A webhook with its backend, if that is known."""

    webhook: Webhook
    backend: Backend | None
    fails_closed: bool
    timeout: int
    own_startup: Interception

    @classmethod
    def read(cls, install: Install, webhook: Webhook) -> Self:
        backend = install.read_whole(webhook)
        _ = webhook.conditions
        return cls(
            webhook,
            backend,
            install.fails_closed(webhook),
            webhook.timeout,
            self_interception(install, webhook, backend) if backend else Interception(None),
        )


class Survey:
    """What cannot be read is left out, and listed in `unreadable` with the reason."""

    def __init__(self, install: Install) -> None:
        self.install = install
        self.inventory = install.inventory
        self._unreadable: list[tuple[Field, KrmError]] = []

    @cached_property
    def subjects(self) -> list[Subject]:
        subjects = []
        for config in self.inventory.configurations:
            try:
                entries = config["webhooks"].items()
            except KrmError as error:
                self._unreadable.append((config["webhooks"], error))
                continue
            for entry in entries:
                try:
                    subjects.append(Subject.read(self.install, Webhook(entry)))
                except KrmError as error:
                    self._unreadable.append((entry, error))
        return subjects

    @cached_property
    def endpoints(self) -> list[Endpoint]:
        """The admission webhooks, the conversion webhooks and the aggregated APIs."""
        endpoints: list[Endpoint] = [subject.webhook for subject in self.subjects]
        for owner in self.inventory.other_endpoint_owners:
            try:
                for endpoint in self.install.endpoints_of(owner):
                    self.install.read_whole(endpoint)
                    endpoints.append(endpoint)
            except KrmError as error:
                self._unreadable.append((owner.root, error))
        return endpoints

    @cached_property
    def resources(self) -> Resources:
        return Resources(self.inventory)

    @property
    def unreadable(self) -> list[tuple[Field, KrmError]]:
        _ = self.endpoints
        return self._unreadable

    def served(self) -> Iterator[tuple[Subject, Backend]]:
        return ((subject, subject.backend) for subject in self.subjects if subject.backend)

    def served_endpoints(self) -> Iterator[tuple[Endpoint, Backend]]:
        for endpoint in self.endpoints:
            if backend := self.install.backends.known(endpoint):
                yield endpoint, backend
