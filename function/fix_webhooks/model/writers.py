"""Who changes a webhook in the cluster, which field, and the sign of it in the manifests."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from ..krm import Field, KubeObject
from .backend import Backend, Backends
from .inventory import Inventory
from .selector import Term
from .webhook import GROUP, MUTATING, VALIDATING, Webhook
from .workload import WORKLOAD_KINDS, containers, pod_template

# False if the writer is absent; else True, or the value it writes where that is known.
Sign = Callable[["Signs", Webhook], bool | str]

CA_BUNDLE = ("clientConfig", "caBundle")
FAILURE_POLICY = ("failurePolicy",)
RULES = ("rules",)
SELECTOR_TERMS = ("namespaceSelector", "matchExpressions")

AKS_TERMS = (
    Term("control-plane", "NotIn", ["true"]),
    Term("kubernetes.azure.com/managedby", "NotIn", ["aks"]),
)
_AKS_OPT_OUT = "admissions.enforcer/disabled"
_KNATIVE_TERMS = (Term("webhooks.knative.dev/exclude", "DoesNotExist"),)
_KNATIVE_VARIABLES = {"CONFIG_LOGGING_NAME", "SYSTEM_NAMESPACE"}
_CERT_MANAGER_ANNOTATIONS = ("inject-ca-from", "inject-ca-from-secret", "inject-apiserver-ca")


class Signs:
    """Recognises writers in the manifests. What many webhooks share is read once."""

    def __init__(self, inventory: Inventory, backends: Backends, platform: str) -> None:
        self._inventory = inventory
        self._backends = backends
        self._platform = platform

    def cert_manager(self, webhook: Webhook) -> bool:
        annotations = webhook.config.annotations
        values = (
            annotations.get(f"cert-manager.io/{key}", "") for key in _CERT_MANAGER_ANNOTATIONS
        )
        return any(value not in ("", "false") for value in values)

    def openshift(self, webhook: Webhook) -> bool:
        value = webhook.config.annotations.get("service.beta.openshift.io/inject-cabundle", "")
        return value.lower() == "true"

    def certgen(self, webhook: Webhook) -> bool:
        return (webhook.config.kind, webhook.config.name) in self._certgen_policies

    def certgen_policy(self, webhook: Webhook) -> bool | str:
        return self._certgen_policies.get((webhook.config.kind, webhook.config.name)) or False

    def istiod(self, webhook: Webhook) -> bool:
        return webhook.name.endswith(".istio.io") and "istio.io/rev" in webhook.config.labels

    def istiod_policy(self, webhook: Webhook) -> bool | str:
        return webhook.config.kind == VALIDATING and self.istiod(webhook) and "Fail"

    def knative(self, webhook: Webhook) -> bool:
        return webhook.name == webhook.config.name and any(
            {variable["name"].text() for variable in container["env"].items()} >= _KNATIVE_VARIABLES
            for workload in self._backend_workloads(webhook)
            for container in containers(workload)
        )

    def operator(self, webhook: Webhook) -> bool:
        config = webhook.config
        if ("name", config.kind, config.name) in self._grants:
            return True
        backend = self._backends.find(webhook)
        if not isinstance(backend, Backend):
            return False
        if ("namespace", config.kind, backend.read_namespace) in self._grants:
            return True
        return any(
            ("workload", config.kind, w) in self._grants for w in self._backend_workloads(webhook)
        )

    def aks(self, webhook: Webhook) -> bool:
        return self._platform == "aks" and aks_may_write(webhook.config)

    def _backend_workloads(self, webhook: Webhook) -> list[KubeObject]:
        backend = self._backends.find(webhook)
        return self._backends.workloads(backend) if isinstance(backend, Backend) else []

    @cached_property
    def _certgen_policies(self) -> dict[tuple[str, str], str]:
        """By kind and name, the policy that a `patch` Job sets; empty if it sets only the CA."""
        policies = {}
        for workload in self._inventory.mentioning("-webhook-name", *WORKLOAD_KINDS):
            for container in containers(workload):
                words = container["command"].texts() + container["args"].texts()
                flags = _flags(words)
                if "patch" in words and "webhook-name" in flags:
                    for kind, flag in (
                        (MUTATING, "patch-mutating"),
                        (VALIDATING, "patch-validating"),
                    ):
                        if flags.get(flag, "").lower() not in ("false", "0", "f"):
                            policy = flags.get("patch-failure-policy", "")
                            policies[kind, flags["webhook-name"]] = policy
        return policies

    @cached_property
    def _grants(self) -> set[tuple[str, str, object]]:
        """Who may write each kind: by a configuration's name, by namespace, or as a workload."""
        grants: set[tuple[str, str, object]] = set()
        for role in self._inventory.deployed(self._inventory.of_kind("ClusterRole")):
            for rule in role["rules"].items():
                for kind, by_wildcard in _writable_kinds(rule):
                    names = rule["resourceNames"].texts()
                    grants.update(("name", kind, name) for name in names)
                    for namespace, workload in () if names else self._holders.get(role.name, ()):
                        # A role over everything says nothing of its neighbours' webhooks.
                        grants.add(
                            ("workload", kind, workload)
                            if by_wildcard
                            else ("namespace", kind, namespace)
                        )
        return grants

    @cached_property
    def _holders(self) -> dict[str, list[tuple[str, KubeObject]]]:
        """By ClusterRole, the workloads that are bound to it, each with its namespace."""
        inventory = self._inventory
        by_account: dict[tuple[str, str], list[KubeObject]] = {}
        for workload in inventory.deployed(inventory.of_kind(*WORKLOAD_KINDS)):
            spec = pod_template(workload)["spec"]
            account = spec["serviceAccountName"].text() or spec["serviceAccount"].text()
            key = (account or "default", inventory.namespace_of(workload))
            by_account.setdefault(key, []).append(workload)
        holders: dict[str, list[tuple[str, KubeObject]]] = {}
        for binding in inventory.deployed(inventory.of_kind("ClusterRoleBinding")):
            bound = holders.setdefault(binding["roleRef"]["name"].text(), [])
            for subject in binding["subjects"].items():
                if subject["kind"].text() == "ServiceAccount":
                    name, namespace = subject["name"].text(), subject["namespace"].text()
                    found = by_account.get((name, namespace)) or by_account.get((name, ""), [])
                    bound += [(namespace, workload) for workload in found]
        return holders


def aks_may_write(config: KubeObject) -> bool:
    return "true" not in (config.labels.get(_AKS_OPT_OUT), config.annotations.get(_AKS_OPT_OUT))


def _flags(words: list[str]) -> dict[str, str]:
    flags = {}
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            flags[name] = value if equals or following.startswith("-") else following
    return flags


def _writable_kinds(rule: Field) -> Iterator[tuple[str, bool]]:
    groups, verbs = set(rule["apiGroups"].texts()), set(rule["verbs"].texts())
    if groups & {GROUP, "*"} and verbs & {"update", "patch", "*"}:
        resources = rule["resources"].texts()
        for kind in (MUTATING, VALIDATING):
            is_named = f"{kind.lower()}s" in resources
            if is_named or "*" in resources:
                yield kind, not is_named


class Writer:
    """One field that one program writes. A writer of selector terms adds only `terms`."""

    def __init__(
        self,
        name: str,
        path: tuple[str, ...],
        sign: Sign,
        terms: tuple[Term, ...] = (),
        *,
        prepends: bool = False,
    ) -> None:
        self.name = name
        self.path = path
        self.sign = sign
        self.terms = terms
        self.prepends = prepends

    def terms_missing_from(self, webhook: Webhook) -> list[Term]:
        """The terms that would drift. A webhook that declares no selector has none."""
        if not webhook.field["namespaceSelector"].exists:
            return []
        declared = [term.to_data() for term in webhook.namespace_selector]
        return [term for term in self.terms if term.to_data() not in declared]


AKS = Writer("AKS", SELECTOR_TERMS, Signs.aks, AKS_TERMS)
# The most specific signs come first: the first writer of a field is the one that is named.
WRITERS = (
    Writer("cert-manager", CA_BUNDLE, Signs.cert_manager),
    Writer("OpenShift's service CA", CA_BUNDLE, Signs.openshift),
    Writer("kube-webhook-certgen", CA_BUNDLE, Signs.certgen),
    Writer("kube-webhook-certgen", FAILURE_POLICY, Signs.certgen_policy),
    Writer("istiod", CA_BUNDLE, Signs.istiod),
    Writer("istiod", FAILURE_POLICY, Signs.istiod_policy),
    Writer("knative/pkg", CA_BUNDLE, Signs.knative),
    Writer("knative/pkg", RULES, Signs.knative),
    Writer("knative/pkg", ("clientConfig", "service", "path"), Signs.knative),
    Writer("knative/pkg", ("reinvocationPolicy",), Signs.knative),
    Writer("knative/pkg", SELECTOR_TERMS, Signs.knative, _KNATIVE_TERMS, prepends=True),
    Writer("the operator itself", CA_BUNDLE, Signs.operator),
    AKS,
)


def writer_of(signs: Signs, webhook: Webhook, path: tuple[str, ...]) -> Writer | None:
    return next((w for w in WRITERS if w.path == path and w.sign(signs, webhook)), None)


def effective_policy(signs: Signs, webhook: Webhook) -> tuple[str, Writer | None]:
    """The failure policy once every writer has run, and the writer if it changed it."""
    writer = writer_of(signs, webhook, FAILURE_POLICY)
    policy = str(writer.sign(signs, webhook)) if writer else webhook.failure_policy
    return policy, (writer if policy != webhook.failure_policy else None)
