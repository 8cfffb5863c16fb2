"""Keeps a webhook from blocking its own pods, and those of the namespaces the user names."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from ...krm import KubeObject, Result, Severity
from ...model.backend import Backend, NoBackend
from ...model.exclusions import EXTRA_RECORD, SELF_RECORD, Record, is_excluded
from ...model.install import Install
from ...model.later import UNKNOWN_NAMESPACE
from ...model.matcher import intercepts, rules_match
from ...model.selector import NAME_LABEL, Term, can_match
from ...model.startup import STARTUP_ACTIONS, pod_requests, self_interception
from ...model.webhook import Webhook
from ...model.workload import SERVING_KINDS, pod_labels
from ..edits import save_record
from .selector_edits import exclude, include

_WAY_OUT = "use `fix-webhooks build`, or also list fix-webhooks last under transformers"


def add_exclusions(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations:
        yield from _Exclusions(install, config).add()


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
            results = list(self._exclude_own_namespace(webhook))
            for namespace in self._settings.exclude_namespaces:
                results += self._exclude_named_namespace(webhook, namespace)
            yield from results
            yield from self._doubt_later_edits(webhook, any(r.is_change for r in results))
        save_record(self._config, SELF_RECORD, self._own)
        save_record(self._config, EXTRA_RECORD, self._extra)

    def _is_skipped(self, webhook: Webhook) -> bool:
        return any(fnmatchcase(webhook.name, glob) for glob in self._settings.skip_webhooks)

    def _is_off(self, webhook: Webhook) -> bool:
        return self._is_skipped(webhook) or self._settings.self_exclusion == "never"

    def _exclude_own_namespace(self, webhook: Webhook) -> Iterator[Result]:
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
        is_needed, reason = self._decide(webhook, backend, follows=follows)
        if why_unsure := self._why_namespace_is_unsure(webhook, backend, is_needed):
            message = f"cannot tell in which namespace {webhook.part} will run: {why_unsure}"
            yield webhook.field.result("error", message)
            return
        moved = f"its Service moved to {backend.namespace}, so"
        if is_needed and _would_still_match(webhook, backend.namespace):
            exclude(webhook, backend.namespace)
            self._own.add(webhook.name, backend.namespace)
            if backend.namespace in self._settings.exclude_namespaces:
                self._extra.add(webhook.name, backend.namespace)
            if follows:
                yield webhook.changed(f"{moved} that is excluded in place of {', '.join(stale)}")
            else:
                yield _excluded(webhook, backend.namespace, reason)
            yield from self._warn_of_overlays(webhook, backend)
            return
        if stale:
            yield webhook.changed(f"{moved} the exclusion of {', '.join(stale)} is gone")
        if is_needed:
            reason = f"{reason}, but without {backend.namespace} its selector would match nothing"
        yield _left_alone(webhook, reason, "warning" if is_needed else "info")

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
        if follows:
            return True, "an earlier run excluded its backend's namespace"
        if mode == "always":
            return True, "selfExclusion is always"
        found = self_interception(self._install, webhook, backend)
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

    def _why_namespace_is_unsure(self, webhook: Webhook, backend: Backend, is_needed: bool) -> str:
        """Empty also where no exclusion is needed in any namespace that it may end up in."""
        doubts = [
            (UNKNOWN_NAMESPACE, f"{edit.origin} may move its Service afterwards; {_WAY_OUT}")
            for edit in self._install.context.later_edits
            if edit.may_move and webhook.service.exists
        ]
        if move := backend.possible_move:
            doubts.insert(0, (move.namespace, move.why_unsure))
        for namespace, why in doubts:
            if is_needed or self._decide(webhook, backend.moved(namespace))[0]:
                return why
        return ""

    def _doubt_later_edits(self, webhook: Webhook, is_changed: bool) -> Iterator[Result]:
        edits = (edit for edit in self._install.context.later_edits if edit.may_edit(webhook))
        if not (edit := next(edits, None)):
            return
        if is_changed:
            message = f"{edit.origin} is applied afterwards, and may undo its exclusion"
            yield webhook.result("error", f"{message}; {_WAY_OUT}")
        elif not self._is_off(webhook) and any(rules_match(webhook, a) for a in STARTUP_ACTIONS):
            message = f"{edit.origin} is applied afterwards, and may make it block its own pods"
            yield webhook.result("warning", f"{message}; {_WAY_OUT}")

    def _warn_of_overlays(self, webhook: Webhook, backend: Backend) -> Iterator[Result]:
        for overlay in self._install.inventory.tree.includers(self._config):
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
            exclude(webhook, namespace)
            self._extra.add(webhook.name, namespace)
            yield _excluded(webhook, namespace, "excludeNamespaces names it")
        else:
            yield webhook.result("warning", f"selects only {namespace}, so that is not excluded")


def _would_still_match(webhook: Webhook, namespace: str) -> bool:
    narrowed = [*webhook.namespace_selector, Term(NAME_LABEL, "NotIn", (namespace,))]
    return can_match(narrowed, of_namespaces=True)


def _excluded(webhook: Webhook, namespace: str, reason: str) -> Result:
    unchecked = webhook.describe_rules() or "anything"
    return webhook.changed(
        f"excluded namespace {namespace}, because {reason}; it no longer checks {unchecked} there"
    )


def _left_alone(webhook: Webhook, reason: str, severity: Severity = "info") -> Result:
    return webhook.result(severity, f"no self-exclusion, because {reason}", action="left-alone")
