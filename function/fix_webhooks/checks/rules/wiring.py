"""Faults between an endpoint and its backend."""

from collections.abc import Hashable, Iterator

from ...krm import KubeObject
from ...model.backend import Backend
from ...model.endpoint import CA_BUNDLE, SERVICE
from ...model.writers import REQUEST_RULES, SERVICE_NAMESPACE, writer_of
from ..rule import Hit, hit, rule
from ..survey import Survey


@rule(
    "service-mismatch",
    "warning",
    summary="The Service or port that a webhook calls does not match the one in the input.",
    why="Every call fails, so requests are all denied or all admitted unchecked.",
    remedy="Correct clientConfig.service, or render the chart with the right --namespace.",
)
def service_mismatch(survey: Survey) -> Iterator[Hit]:
    near_misses = None
    for endpoint, backend in survey.served_endpoints():
        is_filled = writer_of(survey.install.evidence, endpoint, SERVICE_NAMESPACE)
        if is_filled or not endpoint.service.exists:
            continue
        if backend.service:
            numbers = [port["port"].text() for port in backend.service["spec"]["ports"].items()]
            if str(endpoint.port) not in numbers:
                offered = ", ".join(numbers) or "none"
                message = f"calls port {endpoint.port}, but Service {backend} has {offered}"
                yield hit(endpoint, message, *SERVICE)
            continue
        # A Service that is simply absent may come from another chart, so it takes a near miss.
        near_misses = near_misses or _NearMisses(survey)
        if found := near_misses.of(endpoint.owner, backend):
            yield hit(endpoint, f"calls Service {backend}, but the input has {found}", *SERVICE)


class _NearMisses:
    """Services that have the right name or the right namespace, but not both."""

    def __init__(self, survey: Survey) -> None:
        inventory = survey.inventory
        self._tree = tree = inventory.tree
        installs = {tree.scope_of(endpoint.owner) for endpoint in survey.endpoints}
        self._found: dict[Hashable, str] = {}
        for service in inventory.deployed(inventory.of_kind("Service")):
            scope, namespace = tree.scope_of(service), inventory.namespace_of(service)
            # One in a folder with no endpoint and no kustomization may be any install's.
            home = scope if scope in installs or tree.listings(service) else None
            name = f"{namespace}/{service.name}"
            for key in ((home, "name", service.name), (home, "namespace", namespace)):
                self._found[key] = min(name, self._found.get(key, name))

    def of(self, owner: KubeObject, backend: Backend) -> str:
        parts = (("name", backend.name), ("namespace", backend.read_namespace))
        keys = ((home, *part) for part in parts for home in (self._tree.scope_of(owner), None))
        return next((self._found[key] for key in keys if key in self._found), "")


@rule(
    "missing-ca",
    "warning",
    summary="A webhook has no CA, and nothing in the input is known to fill it.",
    why="Every call fails its TLS check, so requests are all denied or all admitted unchecked.",
    remedy="Give the chart a CA, or turn on its cert-manager option.",
)
def missing_ca(survey: Survey) -> Iterator[Hit]:
    install = survey.install
    for endpoint in survey.endpoints:
        # Outside the cluster a public CA may do, unless a placeholder takes its place.
        needs_ca = install.backends.known(endpoint) or endpoint.ca_bundle == "Cg=="
        is_missing = needs_ca and not (endpoint.has_ca or endpoint.skips_verification)
        if is_missing and not writer_of(install.evidence, endpoint, CA_BUNDLE):
            yield hit(
                endpoint, "has no CA, and nothing in the input is known to fill it", *CA_BUNDLE
            )


@rule(
    "single-replica",
    "info",
    summary="A fail-closed webhook has a single replica behind it.",
    why="Each restart or node drain blocks all that it intercepts.",
    remedy="Run two replicas or more, with a PodDisruptionBudget.",
)
def single_replica(survey: Survey) -> Iterator[Hit]:
    inventory = survey.inventory
    scaled = {
        (inventory.namespace_of(scaler), scaler["spec"].at("scaleTargetRef", "name").text())
        for scaler in inventory.deployed(inventory.of_kind("HorizontalPodAutoscaler"))
        if scaler["spec"]["minReplicas"].text() not in ("", "1")
    }
    reported: set[KubeObject] = set()
    by_name = sorted(survey.served(), key=lambda s: (s[0].webhook.owner.name, s[0].webhook.name))
    for subject, backend in by_name:  # so that the input's order does not choose the webhook
        workloads = survey.install.backends.workloads(backend) if subject.fails_closed else []
        if len(workloads) != 1 or workloads[0] in reported or workloads[0].kind == "DaemonSet":
            continue
        workload = workloads[0]
        is_scaled = (inventory.namespace_of(workload), workload.name) in scaled
        if workload["spec"]["replicas"].text() in ("", "1") and not is_scaled:
            reported.add(workload)
            yield hit(
                subject.webhook,
                f"fails closed, and {workload.kind} {workload.name} has one replica",
            )


@rule(
    "runtime-rules",
    "info",
    summary="A webhook's rules are written at run time.",
    why="The files do not show all that it intercepts, so a deadlock could go unseen.",
    remedy="Also check the live configuration, with fix-webhooks check --cluster.",
)
def runtime_rules(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        writer = writer_of(survey.install.evidence, subject.webhook, REQUEST_RULES)
        if writer:
            yield hit(
                subject.webhook, f"gets its rules from {writer.name} at run time", *REQUEST_RULES
            )
        elif not subject.webhook.rules:
            yield hit(
                subject.webhook,
                "has no rules here, so they are probably written at run time",
                *REQUEST_RULES,
            )
