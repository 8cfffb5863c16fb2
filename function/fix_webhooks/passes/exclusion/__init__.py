"""Keeps a webhook from blocking its own pods, and those of the namespaces the user names."""

from collections.abc import Iterator

from ...krm import KubeObject, Result, Severity
from ...model.backend import Backend, NoBackend
from ...model.exclusions import EXTRA_RECORD, SELF_RECORD, Record, is_excluded
from ...model.install import Install
from ...model.later import UNKNOWN_NAMESPACE
from ...model.matcher import intercepts, matched_actions
from ...model.selector import selects_beyond
from ...model.sparing import CONDITION_NAME, is_for, written_expression
from ...model.startup import (
    POD_ACTIONS,
    backend_exclusion,
    renewed_exclusion,
    requests_for_pods_in,
    self_interception,
    why_only_the_backend,
)
from ...model.webhook import Webhook
from ..edits import save_record
from .condition_edits import has_room, remove_condition, write_condition
from .doubts import WAY_OUT, doubt_later_edits, doubt_later_renames, warn_of_overlays
from .selector_edits import exclude, include


def add_exclusions(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations:
        yield from _Exclusions(install, config).add()
    if install.context.later_edits:
        from .later_deadlocks import refuse_later_deadlocks

        yield from refuse_later_deadlocks(install)


class _Exclusions:
    """The exclusions of one configuration."""

    def __init__(self, install: Install, config: KubeObject) -> None:
        self._install = install
        self._settings = install.settings
        self._config = config
        self._own = Record.read(config, SELF_RECORD)
        self._extra = Record.read(config, EXTRA_RECORD)

    def add(self) -> Iterator[Result]:
        for webhook in self._install.webhooks_of(self._config):
            results = list(self._spare_backend(webhook))
            for namespace in self._settings.exclude_namespaces:
                results += self._exclude_named_namespace(webhook, namespace)
            yield from results
            is_changed = any(result.is_change for result in results)
            if is_changed or not self._is_off(webhook):
                yield from doubt_later_edits(self._install, webhook, is_changed=is_changed)
                yield from doubt_later_renames(self._install, webhook)
        for annotation, record in ((SELF_RECORD, self._own), (EXTRA_RECORD, self._extra)):
            if record.by_webhook:
                save_record(self._config, annotation, record)

    def _is_skipped(self, webhook: Webhook) -> bool:
        return self._settings.skips(webhook.name)

    def _is_off(self, webhook: Webhook) -> bool:
        return self._is_skipped(webhook) or self._settings.self_exclusion == "never"

    def _spare_backend(self, webhook: Webhook) -> Iterator[Result]:
        backend = self._install.backends.find(webhook)
        if isinstance(backend, NoBackend):
            is_doubtful = backend.is_hidden and not self._is_off(webhook)
            reason = f"{backend.reason}, so it has no known backend"
            yield _left_alone(webhook, reason, "warning" if is_doubtful else "info")
            return
        stale = [ns for ns in self._own.namespaces(webhook.name) if ns != backend.namespace]
        # An earlier run made the decision, which stands unless the user has deleted the term.
        follows = any(is_excluded(webhook, namespace) for namespace in stale)
        if stale:
            self._forget(webhook, stale)
        if narrows := self._may_narrow_earlier_exclusion(webhook, backend):
            self._forget(webhook, [backend.namespace])
        renewals = list(self._renew_condition(webhook, backend))
        is_needed, reason = self._decide(webhook, backend, follows=follows or narrows)
        if why_unsure := self._why_namespace_is_unsure(
            webhook, backend, is_needed or bool(renewals)
        ):
            message = f"cannot tell in which namespace {webhook.part} will run: {why_unsure}"
            yield webhook.field.result("error", message)
            return
        yield from renewals
        if is_needed:
            yield from self._exclude(webhook, backend, reason, stale if follows else [])
        if stale and not (follows and is_excluded(webhook, backend.namespace) and is_needed):
            gone = f"the exclusion of {', '.join(stale)} is gone"
            yield webhook.changed(f"its Service moved to {backend.namespace}, so {gone}")
        if not is_needed and not renewals:
            yield _left_alone(webhook, reason)

    def _exclude(
        self, webhook: Webhook, backend: Backend, reason: str, replaced: list[str]
    ) -> Iterator[Result]:
        namespace = backend.namespace
        if why_narrow := why_only_the_backend(self._install, webhook, backend):
            expression, obstacle = self._condition(webhook, backend)
            if expression:
                write_condition(webhook, expression)
                yield webhook.changed(
                    f"added the match condition {CONDITION_NAME}, because {reason}; as "
                    f"{why_narrow}, only its backend's start-up is spared (needs Kubernetes 1.28)"
                )
                yield from warn_of_overlays(self._install, webhook, backend)
                return
            cannot = f"its backend cannot be spared alone: {obstacle}"
            if self._settings.exclusion_scope == "backend":
                way_out = "or set exclusionScope to namespace, or name the webhook in skipWebhooks"
                yield webhook.result("error", f"{cannot}, {way_out}")
                return
            if not selects_beyond(webhook.namespace_selector, namespace):
                yield _left_alone(webhook, f"{reason}, but {why_narrow}, and {cannot}", "warning")
                return
            yield webhook.result("warning", f"{why_narrow}, yet is excluded whole, since {cannot}")
        exclude(webhook, namespace)
        self._own.add(webhook.name, namespace)
        if namespace in self._settings.exclude_namespaces:
            self._extra.add(webhook.name, namespace)
        if replaced:
            in_place = f"that is excluded in place of {', '.join(replaced)}"
            yield webhook.changed(f"its Service moved to {namespace}, so {in_place}")
        else:
            yield _excluded(webhook, namespace, reason)
        yield from warn_of_overlays(self._install, webhook, backend)

    def _condition(self, webhook: Webhook, backend: Backend) -> tuple[str, str]:
        """The expression that spares the backend or, failing that, the obstacle."""
        if not has_room(webhook):
            return "", "it has as many match conditions as the server allows; remove one"
        missing = "workload" if backend.service else "Service and its workload"
        obstacle = f"the input does not show its pods; add the {missing}"
        return backend_exclusion(self._install, webhook, backend), obstacle

    def _may_narrow_earlier_exclusion(self, webhook: Webhook, backend: Backend) -> bool:
        name, namespace = webhook.name, backend.namespace
        return (
            self._settings.exclusion_scope == "backend"
            and namespace in self._own.namespaces(name)
            and namespace not in (*self._extra.namespaces(name), *self._settings.exclude_namespaces)
            and is_excluded(webhook, namespace)
            and not self._is_off(webhook)
            and bool(self._condition(webhook, backend)[0])
        )

    def _renew_condition(self, webhook: Webhook, backend: Backend) -> Iterator[Result]:
        """Keeps the condition of an earlier run in step with the backend."""
        written = written_expression(webhook)
        if not written or written == (
            current := renewed_exclusion(self._install, webhook, backend)
        ):
            return
        condition = f"the match condition {CONDITION_NAME}"
        if self._is_skipped(webhook):
            remove_condition(webhook)
            yield webhook.changed(f"its backend has changed, so {condition} is gone")
        else:
            write_condition(webhook, current)
            yield webhook.changed(f"its backend has changed, so {condition} now spares {backend}")
            yield from warn_of_overlays(self._install, webhook, backend)

    def _forget(self, webhook: Webhook, stale: list[str]) -> None:
        self._own.clear(webhook.name)
        for namespace in stale:
            if namespace not in self._extra.namespaces(webhook.name):
                include(webhook, namespace)

    def _decide(
        self, webhook: Webhook, backend: Backend, *, follows: bool = False
    ) -> tuple[bool, str]:
        mode = self._settings.self_exclusion
        if self._is_skipped(webhook):
            return False, "skipWebhooks names it"
        if mode == "never" and not follows:
            return False, "selfExclusion is never"
        if is_excluded(webhook, backend.namespace):
            return False, f"it already excludes {backend.namespace}"
        has_condition = is_for(written_expression(webhook), backend.namespace)
        if follows and not has_condition:
            return True, "an earlier run excluded its backend's namespace"
        if mode == "always" and not has_condition:
            return True, "selfExclusion is always"
        found = self_interception(self._install, webhook, backend)
        if found.spared_by:
            return False, f"its own pods are spared by {' and '.join(found.spared_by)}"
        if not found.request:
            return False, "no rule matches a request that its backend needs to start"
        if has_condition and found.why_unsure:
            return False, "an earlier run, which saw more of its backend, spared that"
        need = found.describe(backend)
        if self._install.fails_closed(webhook):
            return True, f"it {'may fail' if found.why_unsure else 'fails'} closed on {need}"
        if (self._config, webhook.name) in self._install.promoted:
            return True, f"it is no longer applied after its backend, and intercepts {need}"
        return False, f"it fails open, so it only delays {need}"

    def _why_namespace_is_unsure(self, webhook: Webhook, backend: Backend, is_needed: bool) -> str:
        """Empty also where no exclusion is needed in any namespace that it may end up in."""
        doubts = [
            (UNKNOWN_NAMESPACE, f"{edit.origin} may move its Service afterwards; {WAY_OUT}")
            for edit in self._install.context.later_edits
            if edit.may_move and (webhook.service.exists or backend.on_host_network)
        ]
        if move := backend.possible_move:
            doubts.insert(0, (move.namespace, move.why_unsure))
        for namespace, why in doubts:
            if is_needed or self._decide(webhook, backend.moved(namespace))[0]:
                return why
        return ""

    def _exclude_named_namespace(self, webhook: Webhook, namespace: str) -> Iterator[Result]:
        install = self._install
        if self._is_skipped(webhook) or not install.fails_closed(webhook):
            return
        if not matched_actions(webhook, POD_ACTIONS) or is_excluded(webhook, namespace):
            return
        requests = requests_for_pods_in(install, namespace, self._config)
        if not any(intercepts(webhook, request) for request in requests):
            return
        if selects_beyond(webhook.namespace_selector, namespace):
            exclude(webhook, namespace)
            self._extra.add(webhook.name, namespace)
            yield _excluded(webhook, namespace, "excludeNamespaces names it")
        else:
            yield webhook.result("warning", f"selects only {namespace}, so that is not excluded")


def _excluded(webhook: Webhook, namespace: str, reason: str) -> Result:
    unchecked = webhook.describe_rules() or "anything"
    return webhook.changed(
        f"excluded namespace {namespace}, because {reason}; it no longer checks {unchecked} there"
    )


def _left_alone(webhook: Webhook, reason: str, severity: Severity = "info") -> Result:
    return webhook.result(severity, f"no self-exclusion, because {reason}", action="left-alone")
