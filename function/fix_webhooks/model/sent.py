"""Objects as admission sees them: with the server's defaults, and without what it drops."""

from collections.abc import Mapping
from typing import Any

from ..krm import KubeObject
from .matcher import BODY, Action, Request
from .request_types import type_sent_to
from .selector import NAME_LABEL, Labels
from .users import usual_sender
from .workload import pod_template

RANDOM = "x7k2p"  # stands for the end of a generated name


def _paths(prefix: str, names: str) -> frozenset[str]:
    return frozenset(f"{prefix}{name}" for name in names.split())


# What only the cluster knows, as in `Request.unknown`.
OF_ANY_OBJECT = _paths(
    "metadata.", "uid resourceVersion generation creationTimestamp managedFields"
)
OF_AN_OUTLINE = OF_ANY_OBJECT | {BODY}
_OF_A_PLAIN_OBJECT = OF_AN_OUTLINE | _paths("metadata.", "name generateName ownerReferences")
_OF_A_CONTAINER = (
    "imagePullPolicy terminationMessagePath terminationMessagePolicy protocol volumeMounts "
    "requests scheme timeoutSeconds periodSeconds successThreshold failureThreshold"
)
_OF_A_POD_SPEC = (
    _paths("spec.containers.", _OF_A_CONTAINER)
    | _paths("spec.initContainers.", _OF_A_CONTAINER)
    | _paths("spec.volumes.", "defaultMode sources")
    | _paths("spec.", "tolerations affinity priority preemptionPolicy imagePullSecrets")
    | _paths("spec.", "hostname subdomain overhead")
)
OF_A_POD = OF_ANY_OBJECT | _OF_A_POD_SPEC | {"status"}
OF_A_CONTROLLER = (
    OF_ANY_OBJECT
    | {"status", *(f"spec.template.{path}" for path in _OF_A_POD_SPEC)}
    | _paths("spec.", "replicas selector strategy updateStrategy revisionHistoryLimit")
    | _paths("spec.", "progressDeadlineSeconds podManagementPolicy volumeClaimTemplates")
    | _paths("spec.", "persistentVolumeClaimRetentionPolicy")
)

_POD_DEFAULTS = {
    "restartPolicy": "Always",
    "dnsPolicy": "ClusterFirst",
    "schedulerName": "default-scheduler",
    "terminationGracePeriodSeconds": 30,
    "securityContext": {},
}
_DROPPED_IF_FALSE = {"hostNetwork", "hostPID", "hostIPC", "stdin", "tty", "readOnly", "paused"}
_FREE_MAPS = {"nodeSelector", "matchLabels", "labels", "annotations"}


def outline(action: Action, namespace: str | None, **metadata: Any) -> dict[str, Any]:
    """An object's type and metadata."""
    given = {key: value for key, value in (metadata | {"namespace": namespace}).items() if value}
    return dict(type_sent_to(*action[1:]), metadata=given)


def plain_request(action: Action, namespace: Labels | None, labels: Labels) -> Request:
    """For any object that has no annotation and no other label."""
    name = None if namespace is None else namespace.get(NAME_LABEL)
    obj = outline(action, name, labels=dict(labels))
    unknown = _OF_A_PLAIN_OBJECT if "kind" in obj else _OF_A_PLAIN_OBJECT | {"apiVersion", "kind"}
    user = usual_sender(action, name)
    why = "that differs from one request to the next"
    return Request(action, namespace, labels, "v1", None, obj, user, unknown, why)


def template_spec(workload: KubeObject) -> dict[str, Any]:
    spec = _POD_DEFAULTS | without_empty(pod_template(workload)["spec"].mapping())
    for container in (c for key in ("containers", "initContainers") for c in _listed(spec, key)):
        if isinstance(container, dict):
            container.setdefault("resources", {})
    return spec


def pod_spec(template: Mapping[str, Any], account: str) -> dict[str, Any]:
    spec = {"enableServiceLinks": True, **template}
    spec["serviceAccountName"] = spec["serviceAccount"] = account
    if spec.get("automountServiceAccountToken") is not False:
        token = {"name": f"kube-api-access-{RANDOM}", "projected": {}}
        spec["volumes"] = [*_listed(spec, "volumes"), token]
    return spec


def plain_pod_spec() -> dict[str, Any]:
    container = {"name": "app", "image": "app", "resources": {}}
    return pod_spec(_POD_DEFAULTS | {"containers": [container]}, "default")


def _listed(spec: Mapping[str, Any], key: str) -> list[Any]:
    found = spec.get(key)
    return found if isinstance(found, list) else []


def without_empty(mapping: Mapping[str, Any]) -> dict[str, Any]:
    def cleaned(value: Any) -> Any:
        if isinstance(value, list):
            return [cleaned(item) for item in value]
        return without_empty(value) if isinstance(value, dict) else value

    return {
        key: value if key in _FREE_MAPS else cleaned(value)
        for key, value in mapping.items()
        if value not in (None, "", []) and (value or key not in _DROPPED_IF_FALSE | _FREE_MAPS)
    }
