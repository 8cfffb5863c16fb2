"""The signs in the manifests that some program changes an endpoint at run time."""

import re
from collections.abc import Hashable, Iterator
from functools import cached_property

from ..krm import Field, KubeObject
from .backend import Backend, Backends
from .defaults import MUTATING, VALIDATING
from .endpoint import API_SERVICE, CRD, Endpoint
from .inventory import Candidates, Inventory
from .webhook import GROUP
from .workload import WORKLOAD_KINDS, containers, service_account

INJECT_FROM_CERTIFICATE = "cert-manager.io/inject-ca-from"
INJECT_FROM_SECRET = "cert-manager.io/inject-ca-from-secret"
CERT_MANAGER_INJECTORS = (
    INJECT_FROM_CERTIFICATE,
    INJECT_FROM_SECRET,
    "cert-manager.io/inject-apiserver-ca",
)
OPENSHIFT_INJECTOR = "service.beta.openshift.io/inject-cabundle"

_OFF = ("", "false", "none")  # what charts leave in the annotation when they inject nothing
_PLACEHOLDER_NAMESPACE = r"(?i)replace|placeholder|change-?me|dummy|patch-?me|overwrit"
_GROUPS = {
    MUTATING: GROUP,
    VALIDATING: GROUP,
    CRD: "apiextensions.k8s.io",
    API_SERVICE: "apiregistration.k8s.io",
}


def injectors(owner: KubeObject) -> dict[str, str]:
    """The annotations that have a CA written into every endpoint of the object."""
    annotations = owner.annotations
    keys = (*CERT_MANAGER_INJECTORS, OPENSHIFT_INJECTOR)
    return {key: annotations[key] for key in keys if annotations.get(key, "").lower() not in _OFF}


class Evidence:
    """What many endpoints share is read once."""

    def __init__(self, inventory: Inventory, backends: Backends, platform: str) -> None:
        self.backends = backends
        self.platform = platform
        self._inventory = inventory

    def certgen_flags(self, owner: KubeObject) -> dict[str, str] | None:
        """The flags of the kube-webhook-certgen Job that patches the object, if there is one."""
        jobs, flags = self._certgen_jobs
        key = owner.kind, owner.name
        found = jobs[key].near(owner) if key in jobs else []
        return flags[found[-1], *key] if found else None

    @cached_property
    def _certgen_jobs(
        self,
    ) -> tuple[dict[tuple[str, str], Candidates], dict[Hashable, dict[str, str]]]:
        inventory = self._inventory
        jobs: dict[tuple[str, str], Candidates] = {}
        job_flags: dict[Hashable, dict[str, str]] = {}
        mentions = (
            inventory.mentioning(w, *WORKLOAD_KINDS) for w in ("-webhook-name", "-apiservice-name")
        )
        for workload in dict.fromkeys(found for some in mentions for found in some):
            for container in containers(workload):
                words = container["command"].texts() + container["args"].texts()
                flags = _flags(words)
                for target in _certgen_targets(flags) if "patch" in words else ():
                    jobs.setdefault(target, Candidates(inventory)).add(workload)
                    job_flags[workload, *target] = flags
        return jobs, job_flags

    def is_written_by_its_operator(self, endpoint: Endpoint) -> bool:
        backend = self.backends.known(endpoint)
        return self.may_write(endpoint.owner, backend) or self.has_operator_namespace(endpoint)

    def has_operator_namespace(self, endpoint: Endpoint) -> bool:
        """Whether its Service's namespace is a placeholder, and the Service's pods may fill it."""
        backend = self.backends.known(endpoint)
        if (
            not backend
            or backend.service
            or not re.search(_PLACEHOLDER_NAMESPACE, backend.namespace)
        ):
            return False
        services = Candidates(self._inventory, self._inventory.namesakes("Service", backend.name))
        owner = endpoint.owner
        return any(self.may_write(owner, self.behind(s)) for s in services.near(owner))

    def behind(self, service: KubeObject) -> Backend:
        namespace = self._inventory.namespace_of(service)
        return Backend(service.name, namespace, namespace, service)

    def may_write(self, owner: KubeObject, backend: Backend | None) -> bool:
        """Whether a role in the input names the object, or lets the backend write its kind."""
        grants: list[Hashable] = [("name", owner.kind, owner.name)]
        if backend:
            grants.append(("namespace", owner.kind, backend.read_namespace))
            grants += [("workload", owner.kind, w) for w in self.backends.workloads(backend)]
        return any(key in self._grants and self._grants[key].near(owner) for key in grants)

    @cached_property
    def _grants(self) -> dict[Hashable, Candidates]:
        """Who may write each kind: by the object's name, by namespace, or as a workload."""
        inventory = self._inventory
        grants: dict[Hashable, Candidates] = {}

        def grant(key: Hashable, source: KubeObject) -> None:
            grants.setdefault(key, Candidates(inventory)).add(source)

        unnamed: dict[str, set[tuple[str, bool]]] = {
            "cluster-admin": {(kind, True) for kind in _GROUPS}
        }
        for role in inventory.deployed(inventory.of_kind("ClusterRole")):
            for rule in role["rules"].items():
                for kind, by_wildcard in _writable_kinds(rule):
                    if not rule["resourceNames"]:
                        unnamed.setdefault(role.name, set()).add((kind, by_wildcard))
                    for name in rule["resourceNames"].texts():
                        grant(("name", kind, name), role)
        for binding in inventory.deployed(inventory.of_kind("ClusterRoleBinding")):
            for kind, by_wildcard in unnamed.get(binding["roleRef"]["name"].text(), ()):
                for namespace, workload in self._bound_workloads(binding):
                    # A role over everything says nothing of its neighbours' endpoints.
                    holder = ("workload", kind, workload)
                    grant(holder if by_wildcard else ("namespace", kind, namespace), workload)
        return grants

    def _bound_workloads(self, binding: KubeObject) -> Iterator[tuple[str, KubeObject]]:
        for subject in binding["subjects"].items():
            if subject["kind"].text() == "ServiceAccount":
                name, namespace = subject["name"].text(), subject["namespace"].text()
                users = self._by_account.get((name, namespace)) or self._by_account.get((name, ""))
                yield from ((namespace, user) for user in (users.near(binding) if users else ()))

    @cached_property
    def _by_account(self) -> dict[tuple[str, str], Candidates]:
        inventory = self._inventory
        by_account: dict[tuple[str, str], Candidates] = {}
        for workload in inventory.deployed(inventory.of_kind(*WORKLOAD_KINDS)):
            key = service_account(workload), inventory.namespace_of(workload)
            by_account.setdefault(key, Candidates(inventory)).add(workload)
        return by_account


def _flags(words: list[str]) -> dict[str, str]:
    flags = {}
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            flags[name] = value if equals or following.startswith("-") else following
    return flags


def _certgen_targets(flags: dict[str, str]) -> Iterator[tuple[str, str]]:
    for kind, flag in ((MUTATING, "patch-mutating"), (VALIDATING, "patch-validating")):
        if "webhook-name" in flags and flags.get(flag, "").lower() not in ("false", "0", "f"):
            yield kind, flags["webhook-name"]
    if "apiservice-name" in flags:
        yield API_SERVICE, flags["apiservice-name"]


def _writable_kinds(rule: Field) -> Iterator[tuple[str, bool]]:
    """Each kind, and whether only a wildcard covers it."""
    if {"update", "patch", "*"}.isdisjoint(rule["verbs"].texts()):
        return
    groups, resources = rule["apiGroups"].texts(), rule["resources"].texts()
    for kind, group in _GROUPS.items():
        is_named = f"{kind.lower()}s" in resources
        if (group in groups or "*" in groups) and (is_named or "*" in resources):
            yield kind, not is_named
