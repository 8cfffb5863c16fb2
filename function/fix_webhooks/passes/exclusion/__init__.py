"""Keeps a webhook from blocking its own pods, and those of the namespaces the user names."""

from __future__ import annotations

from collections.abc import Iterator
from fnmatch import fnmatchcase

from ...krm import KubeObject, Result, Severity
from ...model.backend import Backend, NoBackend
from ...model.install import Install
from ...model.matcher import intercepts
from ...model.record import EXTRA_RECORD, SELF_RECORD, Record
from ...model.selector import NAME_LABEL, Term, can_match
from ...model.startup import pod_requests, self_interception
from ...model.webhook import Webhook
from ...model.workload import SERVING_KINDS, pod_labels
from .selector_edits import exclude, include, is_excluded


def add_exclusions(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations():
        yield from _Exclusions(install, config).add()


class _Exclusions:
    """The exclusions of one configuration."""

    def __init__(self, install: Install, config: KubeObject) -> None:
        self._install = install
        self._settings = install.settings
        self._config = config
        self._own = Record(config, SELF_RECORD)
        self._extra = Record(config, EXTRA_RECORD)

    def add(self) -> Iterator[Result]:
        for entry in self._config["webhooks"].items():
            webhook = Webhook(entry)
            yield from self._exclude_own_namespace(webhook)
            for namespace in self._settings.exclude_namespaces:
                yield from self._exclude_named_namespace(Webhook(webhook.field), namespace)
        self._own.save()
        self._extra.save()

    def _is_skipped(self, webhook: Webhook) -> bool:
        return any(fnmatchcase(webhook.name, glob) for glob in self._settings.skip_webhooks)

    def _exclude_own_namespace(self, webhook: Webhook) -> Iterator[Result]:
        backend = self._install.backends.find(webhook)
        is_off = self._is_skipped(webhook) or self._settings.self_exclusion == "never"
        if isinstance(backend, NoBackend):
            severity: Severity = "warning" if backend.is_hidden and not is_off else "info"
            yield _left_alone(webhook, f"{backend.reason}, so it has no known backend", severity)
            return
        recorded = self._own.namespaces(webhook.name)
        if recorded and recorded != [backend.namespace]:
            yield self._follow_move(webhook, recorded, backend)
            return
        is_needed, reason = self._decide(webhook, backend)
        move = backend.possible_move
        if move and (is_needed or self._decide(webhook, backend.moved(move.namespace))[0]):
            message = (
                f"cannot tell in which namespace webhook {webhook.name} will run: {move.doubt}"
            )
            raise webhook.field.error(message)
        if not is_needed:
            yield _left_alone(webhook, reason)
        elif not _would_still_match(webhook, backend.namespace):
            reason = f"{reason}, but without {backend.namespace} its selector would match nothing"
            yield _left_alone(webhook, reason, "warning")
        else:
            yield _excluded(webhook, backend.namespace, reason)
            exclude(webhook, backend.namespace)
            self._own.add(webhook.name, backend.namespace)
            if backend.namespace in self._settings.exclude_namespaces:
                self._extra.add(webhook.name, backend.namespace)
            yield from self._warn_of_overlays(webhook, backend)

    def _decide(self, webhook: Webhook, backend: Backend) -> tuple[bool, str]:
        mode = self._settings.self_exclusion
        if self._is_skipped(webhook):
            return False, "skipWebhooks names it"
        if mode == "never":
            return False, "selfExclusion is never"
        if is_excluded(webhook, backend.namespace):
            return False, f"it already excludes {backend.namespace}"
        if mode == "always":
            return True, "selfExclusion is always"
        found = self_interception(self._install.backends, webhook, backend)
        if found.spared_by:
            return False, f"its own pods are spared by {' and '.join(found.spared_by)}"
        if not found.request:
            return False, "no rule matches a request that its backend needs to start"
        need = f"{found.request}, which its backend {backend} needs to start"
        if self._install.fails_closed(webhook):
            return True, f"it fails closed on {need}"
        if (self._config, webhook.name) in self._install.promoted:
            return True, f"it is no longer applied after its backend, and intercepts {need}"
        return False, f"it fails open, so it only delays {need}"

    def _follow_move(self, webhook: Webhook, stale: list[str], backend: Backend) -> Result:
        """An earlier run made the decision; this one only keeps it pointed at the backend."""
        self._own.clear(webhook.name)
        for namespace in stale:
            if namespace not in self._extra.namespaces(webhook.name):
                include(Webhook(webhook.field), namespace)
        webhook = Webhook(webhook.field)
        message = f"webhook {webhook.name}: its Service moved to {backend.namespace}, so "
        if self._is_skipped(webhook) or is_excluded(webhook, backend.namespace):
            message += f"the exclusion of {', '.join(stale)} is gone"
        else:
            exclude(webhook, backend.namespace)
            self._own.add(webhook.name, backend.namespace)
            message += f"that is excluded in place of {', '.join(stale)}"
        return webhook.field.changed(message, webhook=webhook.name)

    def _warn_of_overlays(self, webhook: Webhook, backend: Backend) -> Iterator[Result]:
        for overlay in self._install.inventory.tree.overlays(self._config):
            namespace = overlay["namespace"].text()
            if namespace and namespace != backend.namespace:
                yield overlay["namespace"].result(
                    "warning",
                    f"this moves the backend of webhook {webhook.name} out of the excluded "
                    f"{backend.namespace}; list fix-webhooks under this overlay's transformers",
                )

    def _exclude_named_namespace(self, webhook: Webhook, namespace: str) -> Iterator[Result]:
        install = self._install
        if self._is_skipped(webhook) or not install.fails_closed(webhook):
            return
        labels = install.inventory.namespace_labels(namespace, self._config)
        workloads = install.inventory.deployed(
            install.inventory.in_namespace(namespace, *SERVING_KINDS)
        )
        pods = [{}, *map(pod_labels, workloads)]
        if not any(intercepts(webhook, r) for pod in pods for r in pod_requests(labels, pod)):
            return
        if _would_still_match(webhook, namespace):
            yield _excluded(webhook, namespace, "excludeNamespaces names it")
            exclude(webhook, namespace)
            self._extra.add(webhook.name, namespace)
        else:
            message = f"webhook {webhook.name} selects only {namespace}, so that is not excluded"
            yield webhook.field.result("warning", message, webhook=webhook.name)


def _would_still_match(webhook: Webhook, namespace: str) -> bool:
    narrowed = [*webhook.namespace_selector, Term(NAME_LABEL, "NotIn", [namespace])]
    return can_match(narrowed, of_namespaces=True)


def _excluded(webhook: Webhook, namespace: str, reason: str) -> Result:
    unchecked = webhook.describe_rules() or "anything"
    return webhook.field.changed(
        f"webhook {webhook.name}: excluded namespace {namespace}, because {reason}; "
        f"it no longer checks {unchecked} there",
        webhook=webhook.name,
    )


def _left_alone(webhook: Webhook, reason: str, severity: Severity = "info") -> Result:
    message = f"webhook {webhook.name}: no self-exclusion, because {reason}"
    return webhook.field.result(severity, message, webhook=webhook.name, action="left-alone")
