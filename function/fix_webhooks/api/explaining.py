"""What each endpoint intercepts, and what the fix does to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .. import krm, pipeline
from ..checks.findings import find_all
from ..checks.rules.unrendered import not_rendered
from ..krm import KubeObject, Place, Result
from ..loading.scanning import Scan
from ..model.coverage import CLUSTER, coverage_of
from ..model.endpoint import Endpoint
from ..model.install import Install
from ..model.matcher import Answer, Verdict
from ..model.question import Question
from ..model.readiness import Readiness
from ..model.startup import self_interception
from ..model.webhook import Webhook, is_configuration
from ..model.writers import REQUEST_RULES, effective_policy, writer_of
from ..passes.readable import refuse_unreadable
from .inputs import Given, Manifests
from .scanning import admit, as_scan, load_scan, run_passes, without_cluster_line


@dataclass
class ExplainedEndpoint:
    name: str
    backend: str
    on_failure: str
    intercepts: str
    own_pods: str
    fix: list[str] = field(default_factory=list)
    backend_fault: str = ""  # in a cluster, such as "has no ready endpoint"
    verdict: Verdict | None = None  # on the request, if one was given


@dataclass
class ExplainedObject:
    kind: str
    name: str
    place: Place
    endpoints: list[ExplainedEndpoint]
    fix: list[str] = field(default_factory=list)  # what is done to the object as a whole


class Explanation(list[ExplainedObject]):
    """`unread` says what was left out of a folder or a cluster, and what the fix would refuse."""

    def __init__(self, objects: Iterable[ExplainedObject], unread: list[Result]) -> None:
        super().__init__(objects)
        self.unread = unread


def explain(
    manifests: Manifests | Scan,
    settings: Given = None,
    *,
    namespace: str = "",
    request: str | None = None,
) -> Explanation:
    """Describes the endpoints as they are before the fix, with duplicates resolved.

    With a `request`, `OPERATION RESOURCE[.GROUP] [NAMESPACE]`, only those that may be called.
    """
    scan = as_scan(manifests)
    with krm.within_limits():
        install = load_scan(scan, settings, namespace)
        admit(install, scan)
        results = run_passes(install, scan, *pipeline.RESOLVE, refuse_unreadable)
        question = None if request is None else Question(request, install)
        readiness = Readiness(install)
        objects = []
        fixes: dict[tuple[object, str], list[str]] = {}
        for owner in install.endpoint_owners():
            explained = ExplainedObject(owner.kind, owner.name, _place(owner), [])
            fixes[owner, ""] = explained.fix
            for endpoint in install.endpoints_of(owner):
                verdict = question.answer(endpoint) if question else None
                if not verdict or verdict.answer != Answer.SPARES:
                    explained.endpoints.append(row := _explain_endpoint(install, endpoint))
                    row.verdict, fixes[owner, endpoint.part] = verdict, row.fix
                    if backend := install.backends.known(endpoint):
                        row.backend_fault = readiness.fault(endpoint, backend)
            if explained.endpoints or (is_configuration(owner) and not question):
                objects.append(explained)
        unread = [*coverage_of(install).unread, *_not_rendered(install)]
        results += run_passes(install, scan, *pipeline.CURE)
        for result in results:
            fixes.get((result.subject, result.part), []).append(result.text)
            without_cluster_line(result)
        return Explanation(objects, unread + [r for r in results if r.severity == "error"])


def _place(obj: KubeObject) -> Place:
    return Place(CLUSTER) if obj.file == CLUSTER else obj.place


def _not_rendered(install: Install) -> list[Result]:
    return [finding.result for finding in find_all(install, [not_rendered])]


def _explain_endpoint(install: Install, endpoint: Endpoint) -> ExplainedEndpoint:
    backend = str(install.backends.known(endpoint) or "unknown")
    if not isinstance(endpoint, Webhook):
        reach = f"requests for {endpoint.owner.name}"
        return ExplainedEndpoint(endpoint.part, backend, "Fail", reach, "-")
    policy, writer = effective_policy(install.evidence, endpoint)
    if coverage_of(install).is_cluster:
        policy, writer = endpoint.failure_policy, None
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
    if found.request and found.why_unsure:
        return f"cannot tell about {found.request}: {found.why_unsure}"
    if found.request:
        return f"{'BLOCKED' if install.fails_closed(webhook) else 'delayed'}: {found.request}"
    return f"spared by {' and '.join(found.spared_by) or 'its rules'}"
