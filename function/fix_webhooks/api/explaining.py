"""What each endpoint intercepts, and what the fix does to it."""

from dataclasses import dataclass, field

from .. import krm, pipeline
from ..krm import KubeObject, Place
from ..model.endpoint import Endpoint
from ..model.install import Install
from ..model.startup import self_interception
from ..model.webhook import Webhook
from ..model.writers import REQUEST_RULES, effective_policy, writer_of
from ..passes.readable import refuse_unreadable
from .inputs import Given, Manifests, load_to_read


@dataclass
class ExplainedEndpoint:
    name: str
    backend: str
    on_failure: str
    intercepts: str
    own_pods: str
    fix: list[str] = field(default_factory=list)


@dataclass
class ExplainedObject:
    kind: str
    name: str
    place: Place
    endpoints: list[ExplainedEndpoint]
    fix: list[str] = field(default_factory=list)  # what is done to the object as a whole


def explain(
    manifests: Manifests, settings: Given = None, *, namespace: str = ""
) -> list[ExplainedObject]:
    """Describes the endpoints as they are before the fix, with duplicates resolved."""
    with krm.within_limits():
        install = load_to_read(manifests, settings, namespace)
        results = pipeline.run(install, (*pipeline.ADMIT, *pipeline.RESOLVE, refuse_unreadable))
        objects = []
        fixes: dict[tuple[object, str], list[str]] = {}
        for owner in install.endpoint_owners():
            objects.append(explained := _explain_object(install, owner))
            fixes[owner, ""] = explained.fix
            for endpoint, row in zip(install.endpoints_of(owner), explained.endpoints, strict=True):
                fixes[owner, endpoint.part] = row.fix
        for result in results + pipeline.run(install, pipeline.CURE):
            fixes.get((result.subject, result.part), []).append(result.text)
        return [obj for obj in objects if obj.endpoints or obj.kind.endswith("Configuration")]


def _explain_object(install: Install, owner: KubeObject) -> ExplainedObject:
    endpoints = [_explain_endpoint(install, endpoint) for endpoint in install.endpoints_of(owner)]
    return ExplainedObject(owner.kind, owner.name, owner.place, endpoints)


def _explain_endpoint(install: Install, endpoint: Endpoint) -> ExplainedEndpoint:
    backend = str(install.backends.known(endpoint) or "unknown")
    if not isinstance(endpoint, Webhook):
        reach = f"requests for {endpoint.owner.name}"
        return ExplainedEndpoint(endpoint.part, backend, "Fail", reach, "-")
    policy, writer = effective_policy(install.evidence, endpoint)
    on_failure = f"{policy} (set by {writer.name})" if writer else policy
    return ExplainedEndpoint(
        endpoint.name, backend, on_failure, _reach(install, endpoint), _own_pods(install, endpoint)
    )


def _reach(install: Install, webhook: Webhook) -> str:
    writer = writer_of(install.evidence, webhook, REQUEST_RULES)
    parts = [webhook.describe_rules(), writer and f"rules written by {writer.name}"]
    return "; ".join(part for part in parts if part) or "nothing"


def _own_pods(install: Install, webhook: Webhook) -> str:
    backend = install.backends.known(webhook)
    if not backend:
        return "-"
    found = self_interception(install, webhook, backend)
    if found.request:
        return f"{'BLOCKED' if install.fails_closed(webhook) else 'delayed'}: {found.request}"
    return f"spared by {' and '.join(found.spared_by) or 'its rules'}"
