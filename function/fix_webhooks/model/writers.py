"""Who changes an endpoint in the cluster, and which field. docs/drift.md lists them."""

from collections.abc import Callable
from dataclasses import dataclass

from .defaults import VALIDATING
from .endpoint import CA_BUNDLE, SERVICE, Endpoint
from .evidence import CERT_MANAGER_INJECTORS, OPENSHIFT_INJECTOR, Evidence, injectors
from .selector import Term
from .webhook import Webhook
from .workload import containers

FAILURE_POLICY = ("failurePolicy",)
REQUEST_RULES = ("rules",)
SERVICE_NAMESPACE = (*SERVICE, "namespace")
SELECTOR_TERMS = ("namespaceSelector", "matchExpressions")

_AKS_OPT_OUT = "admissions.enforcer/disabled"
_KNATIVE_VARIABLES = {"CONFIG_LOGGING_NAME", "SYSTEM_NAMESPACE"}


@dataclass(frozen=True)
class Writer:
    """One field that one program writes."""

    name: str
    path: tuple[str, ...]
    is_present: Callable[[Evidence, Endpoint], bool]
    value: str | None = None  # what it writes, where that is always the same
    terms: tuple[Term, ...] = ()  # a writer of a selector only adds these
    prepends: bool = False
    manager: str = ""  # its name in managedFields, where that alone identifies it
    cure: str = ""  # a change to the manifests that makes an ignore rule needless

    def terms_missing_from(self, webhook: Webhook) -> list[Term]:
        return [term for term in self.terms if term not in webhook.namespace_selector]


def _cert_manager(_: Evidence, endpoint: Endpoint) -> bool:
    return not injectors(endpoint.owner).keys().isdisjoint(CERT_MANAGER_INJECTORS)


def _openshift(_: Evidence, endpoint: Endpoint) -> bool:
    return injectors(endpoint.owner).get(OPENSHIFT_INJECTOR, "").lower() == "true"


def _certgen(evidence: Evidence, endpoint: Endpoint) -> bool:
    return evidence.certgen_flags(endpoint.owner) is not None


def _certgen_closing(evidence: Evidence, endpoint: Endpoint) -> bool:
    """Given `Ignore`, it leaves the policy as it is."""
    flags = evidence.certgen_flags(endpoint.owner) or {}
    return isinstance(endpoint, Webhook) and flags.get("patch-failure-policy") == "Fail"


def _istiod(_: Evidence, endpoint: Endpoint) -> bool:
    return endpoint.name.endswith(".istio.io") and "istio.io/rev" in endpoint.owner.labels


def _istiod_validation(evidence: Evidence, endpoint: Endpoint) -> bool:
    return endpoint.owner.kind == VALIDATING and _istiod(evidence, endpoint)


def _knative(evidence: Evidence, endpoint: Endpoint) -> bool:
    is_named_so = not isinstance(endpoint, Webhook) or endpoint.name == endpoint.owner.name
    return is_named_so and any(
        {variable["name"].text() for variable in container["env"].items()} >= _KNATIVE_VARIABLES
        for workload in evidence.backends.workloads_of(endpoint)
        for container in containers(workload)
    )


def _knative_resources(evidence: Evidence, endpoint: Endpoint) -> bool:
    """Its ConfigMap validator never touches a selector."""
    return not endpoint.name.startswith("config.webhook.") and _knative(evidence, endpoint)


def _knative_binding(evidence: Evidence, endpoint: Endpoint) -> bool:
    return "binding" in endpoint.name.partition(".")[0] and _knative(evidence, endpoint)


def _openkruise(evidence: Evidence, endpoint: Endpoint) -> bool:
    """It saves the webhooks that it found in an annotation, which its chart declares empty."""
    is_declared = isinstance(endpoint, Webhook) and endpoint.owner.annotations.get("template") == ""
    return is_declared and evidence.is_written_by_its_operator(endpoint)


def _aks(evidence: Evidence, endpoint: Endpoint) -> bool:
    owner = endpoint.owner
    return evidence.platform == "aks" and "true" not in (
        owner.labels.get(_AKS_OPT_OUT),
        owner.annotations.get(_AKS_OPT_OUT),
    )


AKS = Writer(
    "AKS",
    SELECTOR_TERMS,
    _aks,
    terms=(
        Term("control-plane", "NotIn", ("true",)),
        Term("kubernetes.azure.com/managedby", "NotIn", ("aks",)),
    ),
    manager="admissionsenforcer",
    cure="run the fix with platform=aks, which declares them",
)
# The most specific signs come first: the first writer of a field is the one that is named.
WRITERS = (
    Writer("cert-manager", CA_BUNDLE, _cert_manager),
    Writer("OpenShift's service CA", CA_BUNDLE, _openshift),
    Writer("kube-webhook-certgen", CA_BUNDLE, _certgen),
    Writer("kube-webhook-certgen", FAILURE_POLICY, _certgen_closing, "Fail"),
    Writer("istiod", CA_BUNDLE, _istiod),
    Writer("istiod", FAILURE_POLICY, _istiod_validation, "Fail"),
    Writer("knative/pkg", CA_BUNDLE, _knative),
    Writer("knative/pkg", REQUEST_RULES, _knative),
    Writer("knative/pkg", (*SERVICE, "path"), _knative),
    Writer("knative/pkg", ("reinvocationPolicy",), _knative),
    Writer("knative/pkg", ("objectSelector",), _knative_binding),
    Writer("knative/pkg", ("matchPolicy",), _knative_binding, "Equivalent"),
    Writer(
        "knative/pkg",
        SELECTOR_TERMS,
        _knative_resources,
        terms=(Term("webhooks.knative.dev/exclude", "DoesNotExist"),),
        prepends=True,
    ),
    Writer("the operator itself", CA_BUNDLE, Evidence.is_written_by_its_operator),
    Writer("the operator itself", SERVICE_NAMESPACE, Evidence.has_operator_namespace),
    Writer("OpenKruise", ("metadata", "annotations", "template"), _openkruise),
    AKS,
)


def writer_of(evidence: Evidence, endpoint: Endpoint, path: tuple[str, ...]) -> Writer | None:
    return next((w for w in WRITERS if w.path == path and w.is_present(evidence, endpoint)), None)


def effective_policy(evidence: Evidence, webhook: Webhook) -> tuple[str, Writer | None]:
    """The failure policy once every writer has run, and the writer if it changed it."""
    writer = writer_of(evidence, webhook, FAILURE_POLICY)
    if writer and writer.value and writer.value != webhook.failure_policy:
        return writer.value, writer
    return webhook.failure_policy, None
