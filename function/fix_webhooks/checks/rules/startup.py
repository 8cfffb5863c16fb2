"""Webhooks that intercept what their own backend depends on."""

from collections.abc import Hashable, Iterator

from ...model.backend import Backend
from ...model.exclusions import SELF_RECORD, Record
from ...model.inventory import Candidates
from ...model.matcher import matched_actions, writes
from ...model.selector import Labels, failing_term
from ...model.sent import plain_request
from ...model.sparing import written_expression
from ...model.startup import renewed_exclusion, why_only_the_backend
from ...model.webhook import Webhook
from ..reach import reach_of
from ..rule import Hit, hit, rule
from ..survey import Survey

_SPARE_ONLY_THE_BACKEND = (
    "Spare only the backend with a match condition, as fix-webhooks does when it sees the pods."
)
_DEPENDENCIES = {
    "Secret": writes("", "secrets"),
    "ConfigMap": writes("", "configmaps"),
    "Service": writes("", "services"),
    "Lease": writes("coordination.k8s.io", "leases"),
}


@rule(
    "self-deadlock",
    "error",
    summary="A webhook fails closed on a request that its own backend needs to start.",
    why="Once its pods are down they cannot come back, and all that it intercepts stays blocked.",
    remedy="Exclude the backend's namespace, as fix-webhooks does, or spare its pods by label.",
)
def self_deadlock(survey: Survey) -> Iterator[Hit]:
    for subject, backend in survey.served():
        webhook, found = subject.webhook, subject.own_startup
        if not (subject.fails_closed and found.request):
            continue
        verb = "may fail" if found.why_unsure else "fails"
        deadlock = hit(webhook, f"{verb} closed on {found.describe(backend)}")
        if why_only_the_backend(survey.install, webhook, backend):
            deadlock.remedy = _SPARE_ONLY_THE_BACKEND
        if found.why_unsure:
            deadlock.severity = "warning"
            if not survey.install.backends.workloads(backend):
                deadlock.remedy = "Check it together with the backend's Service and workload."
        yield deadlock


@rule(
    "backend-dependency",
    "warning",
    summary="A webhook fails closed on its backend's Secrets, ConfigMaps, Services or Leases.",
    why="While it is down, its certificate cannot be renewed and its leader cannot be elected.",
    remedy="Set selfExclusion to always, or spare those objects with an objectSelector.",
)
def backend_dependency(survey: Survey) -> Iterator[Hit]:
    neighbours = _Neighbours(survey)
    for subject, backend in survey.served():
        webhook, requests = subject.webhook, []
        for kind, actions in _DEPENDENCIES.items() if subject.fails_closed else ():
            if matched := matched_actions(webhook, actions):
                namespace = survey.install.backends.namespace_labels(backend, webhook.owner)
                labels = neighbours.most_exposed(webhook, backend, kind)
                requests += [plain_request(action, namespace, labels) for action in matched]
        if reach := reach_of(webhook, requests):
            where = f"in its own namespace {backend.namespace}"
            found = hit(webhook, reach.describe("fail", f"closed on {reach} {where}"))
            if why_only_the_backend(survey.install, webhook, backend):
                found.remedy = "Spare those objects with an objectSelector or a match condition."
            yield found


class _Neighbours:
    """The objects in the backends' namespaces. Many backends may share one."""

    def __init__(self, survey: Survey) -> None:
        self._inventory = survey.inventory
        self._objects: dict[tuple[str, str], Candidates] = {}
        self._labels: dict[Hashable, Labels] = {}

    def most_exposed(self, webhook: Webhook, backend: Backend, kind: str) -> Labels:
        """The labels of an object that the objectSelector selects, if there is one."""
        inventory, selector = self._inventory, webhook.object_selector
        if kind == "Service" and backend.service:
            return backend.service.labels
        place = backend.read_namespace, kind
        key = place, tuple(selector), inventory.tree.scope_of(webhook.owner)
        if selector and key not in self._labels:
            if place not in self._objects:
                found = inventory.deployed(inventory.in_namespace(*place))
                self._objects[place] = Candidates(inventory, found)
            objects = self._objects[place].near(webhook.owner)
            selected = (obj.labels for obj in objects if not failing_term(selector, obj.labels))
            self._labels[key] = next(selected, objects[0].labels if objects else {})
        return self._labels.get(key, {})


@rule(
    "stale-exclusion",
    "warning",
    summary="The backend has moved or changed since fix-webhooks made an exclusion for it.",
    why="What was excluded goes unchecked for no reason, and the backend is not spared.",
    remedy="Run fix-webhooks again, as a transformer of the outermost overlay.",
)
def stale_exclusion(survey: Survey) -> Iterator[Hit]:
    configs = {subject.webhook.owner for subject in survey.subjects}
    records = {config: Record.read(config, SELF_RECORD) for config in configs}
    for subject, backend in survey.served():
        webhook = subject.webhook
        for namespace in records[webhook.owner].namespaces(webhook.name):
            if namespace != backend.namespace:
                message = f"excludes {namespace}, but its backend has moved to {backend.namespace}"
                yield hit(webhook, message, "namespaceSelector")
        written = written_expression(webhook)
        if written and written != renewed_exclusion(survey.install, webhook, backend):
            message = f"has a match condition that was written before its backend became {backend}"
            yield hit(webhook, message, "matchConditions")
