"""Every rule. docs/rules.md is generated from these records."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from . import cycles, reach, structure, wiring
from .survey import Hit, Survey

if TYPE_CHECKING:
    from ..krm import Severity


class Rule(NamedTuple):
    id: str
    severity: Severity
    find: Callable[[Survey], Iterator[Hit]]
    summary: str
    why: str
    remedy: str


# These are judged before the merge, which would remove their cause.
TEXT_RULES = (
    Rule(
        "duplicate",
        "error",
        structure.duplicate,
        "An object is in the input more than once.",
        "Kustomize and Config Sync refuse the pair, and Argo CD keeps the last copy, which can "
        "be the wrong one.",
        "Run fix-webhooks. Where it keeps both copies, rename or remove one.",
    ),
    Rule(
        "repeated-key",
        "error",
        structure.repeated_key,
        "A key is written twice in a webhook configuration.",
        "Kustomize refuses the file, and other tools silently take one of the values.",
        "Run fix-webhooks if the values are equal; otherwise delete the wrong one.",
    ),
)
OBJECT_RULES = (
    Rule(
        "self-deadlock",
        "error",
        reach.self_deadlock,
        "A webhook fails closed on a request that its own backend needs to start.",
        "Once its pods are down they cannot come back, and all that it intercepts stays blocked.",
        "Exclude the backend's namespace, as fix-webhooks does, or spare its pods by label.",
    ),
    Rule(
        "invalid",
        "error",
        structure.invalid,
        "The API server would reject the configuration. CEL expressions are not compiled.",
        "The sync fails, and the webhook is not installed or not updated.",
        "Correct the field. For v1beta1, upgrade the chart or render it with --api-versions "
        "admissionregistration.k8s.io/v1.",
    ),
    Rule(
        "mutual-deadlock",
        "warning",
        cycles.mutual_deadlock,
        "Fail-closed webhooks block each other's backends.",
        "If they are down at the same time, as after a cluster restart, none can come back.",
        "Name the namespace of one backend in the cycle in excludeNamespaces.",
    ),
    Rule(
        "backend-dependency",
        "warning",
        reach.backend_dependency,
        "A webhook fails closed on its backend's Secrets, ConfigMaps, Services or Leases.",
        "While it is down, its certificate cannot be renewed and its leader cannot be elected.",
        "Set selfExclusion to always, or spare those objects with an objectSelector.",
    ),
    Rule(
        "kube-system",
        "warning",
        reach.kube_system,
        "A webhook fails closed on the workloads, configuration or RBAC of kube-system.",
        "While it is down, DNS and the network cannot be repaired, and it needs both to come back.",
        "Exclude kube-system in its namespaceSelector. For pods, excludeNamespaces does that.",
    ),
    Rule(
        "node-leases",
        "warning",
        reach.node_leases,
        "A webhook fails closed on the Leases in kube-node-lease.",
        "While it is down, every node misses its heartbeat and may be marked not ready.",
        "Exclude kube-node-lease in its namespaceSelector, or take leases out of its rules.",
    ),
    Rule(
        "cluster-scoped",
        "warning",
        reach.cluster_scoped,
        "A webhook fails closed on Nodes or other critical cluster-scoped resources.",
        "No namespaceSelector spares them, so while it is down, nodes cannot join.",
        "Set scope: Namespaced on the rule, or list only the resources that it needs.",
    ),
    Rule(
        "long-timeout",
        "warning",
        reach.long_timeout,
        "A webhook waits over 15 s on kube-system, node Leases or critical cluster-scoped "
        "resources, or over 3 s on kube-system's Leases.",
        "Even with failurePolicy: Ignore, a backend that hangs makes the control plane's own "
        "requests time out.",
        "Lower timeoutSeconds, or exclude those namespaces and resources.",
    ),
    Rule(
        "empty-selector",
        "warning",
        structure.empty_selector,
        "A selector's terms contradict each other.",
        "The webhook looks installed, but the requests it was meant for pass unchecked.",
        "Remove the term that is wrong.",
    ),
    Rule(
        "stale-exclusion",
        "warning",
        structure.stale_exclusion,
        "The backend has left the namespace that fix-webhooks excluded for it.",
        "The old namespace goes unchecked for no reason, and the new one is not spared.",
        "Run fix-webhooks again, as a transformer of the outermost overlay.",
    ),
    Rule(
        "hook-only",
        "warning",
        structure.hook_only,
        "A configuration exists only as a hook.",
        "Helm and Argo CD do not watch or prune hooks, so it can outlive its backend; other tools "
        "apply it with no ordering.",
        "Set promoteHooks for a post-install hook. Otherwise delete it when you uninstall.",
    ),
    Rule(
        "service-mismatch",
        "warning",
        wiring.service_mismatch,
        "The Service or port that a webhook calls does not match the one in the input.",
        "Every call fails, so requests are all denied or all admitted unchecked.",
        "Correct clientConfig.service, or render the chart with the right --namespace.",
    ),
    Rule(
        "missing-ca",
        "warning",
        wiring.missing_ca,
        "A webhook has no CA, and nothing in the input is known to fill it.",
        "Every call fails its TLS check, so requests are all denied or all admitted unchecked.",
        "Give the chart a CA, or turn on its cert-manager option.",
    ),
    Rule(
        "unguarded-namespace",
        "warning",
        structure.unguarded_namespace,
        "A match condition reads request.namespace, and a rule may match cluster-scoped requests.",
        "Those requests have no such field, so the condition fails and the failure policy applies.",
        "Test has(request.namespace) first, or set scope: Namespaced on the rules.",
    ),
    Rule(
        "fail-open-self",
        "info",
        reach.fail_open_self,
        "A fail-open webhook intercepts its own backend's start-up.",
        "Its pods may start late, and changing the policy to Fail would make it a deadlock.",
        "None is needed. selfExclusion: always excludes its namespace.",
    ),
    Rule(
        "single-replica",
        "info",
        wiring.single_replica,
        "A fail-closed webhook has a single replica behind it.",
        "Each restart or node drain blocks all that it intercepts.",
        "Run two replicas or more, with a PodDisruptionBudget.",
    ),
    Rule(
        "runtime-rules",
        "info",
        wiring.runtime_rules,
        "A webhook's rules are written at run time.",
        "The files do not show all that it intercepts, so a deadlock could go unseen.",
        "Also check the live configuration: kubectl get ... -o yaml | fix-webhooks check.",
    ),
)
RULES = (*TEXT_RULES, *OBJECT_RULES)
