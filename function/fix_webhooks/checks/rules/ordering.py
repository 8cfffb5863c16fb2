"""Objects that are applied before the webhook that must admit them is up."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from ...krm import KubeObject
from ...model.backend import Backend
from ...model.lifecycle import Lifecycle, is_install_event, listed
from ...model.matcher import Answer, Request, Verdict, judge, rules_match
from ...model.resources import Resource, Resources
from ...model.webhook import Webhook, abridged
from ..rule import Hit, hit, rule
from ..survey import Survey, ignored_rules

_DEPENDS_ON = "config.kubernetes.io/depends-on"
_FLUX_OWNER = "kustomize.toolkit.fluxcd.io/name"
_NAMED = 3
_BEFORE, _SYNC, _AFTER = range(3)

Stage = tuple[int, int]  # the hook phase, and the wave or weight within it
_Groups = dict[tuple[Stage, Hashable], list[KubeObject]]


@rule(
    "applied-too-early",
    "warning",
    summary="An install holds objects that its own fail-closed webhook must admit, and nothing "
    "makes them wait for its backend.",
    why="On a new cluster they are denied until the backend is up, so the first sync fails, and "
    "a tool that rolls back never gets further.",
    remedy="Make them wait: in Argo CD, a later argocd.argoproj.io/sync-wave; in Flux, a "
    f"Kustomization of their own with dependsOn; in Config Sync, {_DEPENDS_ON} with the backend's "
    "workload; in Helm, a post-install hook.",
)
def applied_too_early(survey: Survey) -> Iterator[Hit]:
    """One finding for each backend: its webhooks mostly intercept the same objects."""
    order, reported = _Order(survey), set()
    served = sorted(survey.served(), key=lambda pair: (pair[0].webhook.name, str(pair[1])))
    unsure: dict[Hashable, Hit] = {}
    for subject, backend in served:
        webhook = subject.webhook
        key = order.install_of(webhook.owner), str(backend)
        # As written: a policy that a Job closes later is still open during the first apply.
        if webhook.failure_policy != "Fail" or key in reported:
            continue
        early = list(order.too_early(webhook, backend))
        if sure := [obj for obj, verdict in early if verdict.answer == Answer.INTERCEPTS]:
            reported.add(key)
            yield hit(webhook, f"fails closed on {_names(sure)}, applied before {backend} is up")
        elif early and key not in unsure:
            names, reason = _names([obj for obj, _ in early]), early[0][1].reason
            message = f"may deny {names}, applied before {backend} is up; cannot tell: {reason}"
            unsure[key] = hit(webhook, message)
            unsure[key].severity = "info"
    yield from (found for key, found in unsure.items() if key not in reported)


def _names(objects: list[KubeObject]) -> str:
    return abridged(sorted({f"{obj.kind}/{obj.name}" for obj in objects}), _NAMED)


def _stage(obj: KubeObject) -> Stage | None:
    """None for what a first install does not apply."""
    lifecycle = Lifecycle.of(obj)
    events = {event.lower() for event in lifecycle.events if is_install_event(event)}
    events -= {"pre-upgrade", "post-upgrade"}
    if not lifecycle.events or "sync" in events:
        return _SYNC, lifecycle.weight
    if not events:
        return None
    return _AFTER if all(
        event.startswith("post") for event in events
    ) else _BEFORE, lifecycle.weight


class _Order:
    def __init__(self, survey: Survey) -> None:
        self._inventory = survey.inventory
        self._backends = survey.install.backends
        self._resources = Resources(survey.inventory)
        self._groups: dict[tuple[KubeObject, bool], _Groups] = {}
        self._waiting: dict[KubeObject, set[KubeObject]] = {}

    def install_of(self, obj: KubeObject) -> Hashable:
        """One stream may hold several charts, or several of Flux's Kustomizations."""
        flux = obj.labels.get(_FLUX_OWNER) if obj.may_mention(_FLUX_OWNER) else None
        return self._inventory.tree.scope_of(obj), obj.template.partition("/")[0], flux

    @cached_property
    def _installs(self) -> dict[Hashable, dict[tuple[str, str], list[KubeObject]]]:
        installs: dict[Hashable, dict[tuple[str, str], list[KubeObject]]] = {}
        for obj in self._inventory.objects:
            if obj.kind and obj.api_version and not obj.group.endswith("config.k8s.io"):
                kinds = installs.setdefault(self.install_of(obj), {})
                kinds.setdefault((obj.api_version, obj.kind), []).append(obj)
        return installs

    def too_early(self, webhook: Webhook, backend: Backend) -> Iterator[tuple[KubeObject, Verdict]]:
        config, workloads = webhook.owner, self._backends.workloads(backend)
        install, guarded_from = self.install_of(config), _stage(config)
        stages = [s for w in workloads if self.install_of(w) == install and (s := _stage(w))]
        if not (guarded_from and stages) or guarded_from > min(stages):
            return
        waiting = set().union(*map(self._waiting_for, workloads))
        if config in waiting:
            return
        has_conditions = bool(webhook.conditions)
        for objects in self._installs[install].values():
            resource = self._resources.of(objects[0])
            if not _rules_match(webhook, resource, objects[0]):
                continue
            for (stage, _), alike in self._alike(objects, has_conditions).items():
                # Within a stage, tools apply the built-in kinds before a webhook configuration.
                is_before = stage < guarded_from or (stage == guarded_from and resource.is_built_in)
                if is_before or stage > min(stages):
                    continue
                verdict = judge(webhook, self._request(alike[0], resource, backend))
                for obj in alike if verdict.answer != Answer.SPARES else ():
                    if obj not in waiting and config not in self._waiting_for(obj):
                        yield obj, verdict

    def _alike(self, objects: list[KubeObject], has_conditions: bool) -> _Groups:
        """Objects of one kind, grouped so that a webhook needs to judge only one of each."""
        if (key := (objects[0], has_conditions)) not in self._groups:
            groups = self._groups[key] = {}
            for obj in self._inventory.deployed(objects):
                if (stage := _stage(obj)) and applied_too_early.id not in ignored_rules(obj):
                    seen = obj if has_conditions else (obj.namespace, *sorted(obj.labels.items()))
                    groups.setdefault((stage, seen), []).append(obj)
        return self._groups[key]

    def _request(self, obj: KubeObject, resource: Resource, backend: Backend) -> Request:
        name = self._inventory.namespace_of(obj)
        is_namespaced = bool(name) if resource.is_namespaced is None else resource.is_namespaced
        namespace = self._inventory.namespace_labels(name or backend.read_namespace, obj)
        return Request(
            ("CREATE", resource.group, resource.plural),
            namespace if is_namespaced else None,
            obj.labels,
            _version(obj),
            name=obj.name,
            object=obj.root.value,
        )

    @cached_property
    def _dependents(self) -> dict[Hashable, list[KubeObject]]:
        dependents: dict[Hashable, list[KubeObject]] = {}
        for obj in self._inventory.objects:
            if obj.may_mention(_DEPENDS_ON):
                for reference in listed(obj.annotations.get(_DEPENDS_ON, "")):
                    steps = reference.split("/")  # GROUP/[namespaces/NAMESPACE/]KIND/NAME
                    key = self.install_of(obj), steps[0], *steps[-2:]
                    dependents.setdefault(key, []).append(obj)
        return dependents

    def _waiting_for(self, obj: KubeObject) -> set[KubeObject]:
        """What Config Sync and kpt apply only once `obj` is ready."""
        if obj not in self._waiting:
            found = self._waiting[obj] = set()
            pending = [obj]
            for each in pending:
                key = self.install_of(each), each.group, each.kind, each.name
                pending += (new := [d for d in self._dependents.get(key, ()) if d not in found])
                found.update(new)
        return self._waiting[obj]


def _rules_match(webhook: Webhook, resource: Resource, obj: KubeObject) -> bool:
    """It needs only the object's header, which saves parsing those that no rule matches."""
    action, version = ("CREATE", resource.group, resource.plural), _version(obj)
    return any(rules_match(webhook, action, namespaced=n, version=version) for n in (True, False))


def _version(obj: KubeObject) -> str:
    return obj.api_version.rpartition("/")[2]
