"""The requests that lead from a workload to a running pod, as the controllers send them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..krm import KubeObject
from . import sent, users
from .identity import own_annotations
from .matcher import LABELS, Action
from .selector import NAME_LABEL, Labels
from .sparing import StartupRequest, has_labels, has_pod_labels, is_named, is_named_after
from .workload import CONTROLLERS, pod_labels, pod_template

CREATE_POD = ("CREATE", "", "pods")
BIND_POD = ("CREATE", "", "pods/binding")
REPORT_STATUS = ("UPDATE", "", "pods/status")
CREATE_TOKEN = ("CREATE", "", "serviceaccounts/token")
CREATE_REVISION = ("CREATE", "apps", "controllerrevisions")
CREATE_CONTROLLER = {kind: ("CREATE", group, name) for kind, (group, name) in CONTROLLERS.items()}

_HASH = "6d4b75cb8f"  # stands for the hash of a pod template
_REVISION = {"controller-revision-hash": _HASH}


@dataclass(frozen=True)
class _Controller:
    """How one kind of workload makes its pods."""

    account: str
    sample_suffix: str = sent.RANDOM  # after the workload's name and a dash
    suffix: str = "[a-z0-9]{5}"


_CONTROLLERS = {
    "Deployment": _Controller("replicaset", f"{_HASH}-{sent.RANDOM}", "[0-9a-f]+-[a-z0-9]{5}"),
    "StatefulSet": _Controller("statefulset", "0", "[0-9]+"),
    "DaemonSet": _Controller("daemon-set"),
    "ReplicaSet": _Controller("replicaset"),
    "ReplicationController": _Controller("replication"),
}


class WorkloadRequests:
    """`selector` is what marks the pods as the backend's.

    Only a condition reads an object, so without `with_objects` none is built.
    """

    def __init__(
        self,
        workload: KubeObject,
        namespace: Labels,
        selector: Labels,
        account: str,
        *,
        with_objects: bool = True,
    ) -> None:
        self._workload = workload
        self._kind, self._name = workload.kind, workload.name
        self._namespace = namespace
        self._selector = selector
        self._account = account
        self._with_objects = with_objects
        self._controller = controller = _CONTROLLERS.get(workload.kind)
        self._pod_name = f"{self._name}-{controller.sample_suffix}" if controller else self._name
        self._labels = pod_labels(workload) | self._added_labels()

    def _added_labels(self) -> dict[str, str]:
        if self._kind == "StatefulSet":
            name = {"statefulset.kubernetes.io/pod-name": self._pod_name}
            return _REVISION | name | {"apps.kubernetes.io/pod-index": "0"}
        if self._kind == "DaemonSet":
            return _REVISION | {"pod-template-generation": "1"}
        return {"pod-template-hash": _HASH} if self._kind == "Deployment" else {}

    def __iter__(self) -> Iterator[StartupRequest]:
        yield from self.of_pod()
        yield self._request(CREATE_TOKEN, self._account, {}, users.KUBELET, is_named(self._account))
        if self._controller:
            yield self._of_controller(self._kind, self._name, self._workload.labels, None)
        if self._kind == "Deployment":
            user = users.controller("deployment")
            yield self._of_controller("ReplicaSet", f"{self._name}-{_HASH}", self._labels, user)
        if self._controller and self._kind in ("StatefulSet", "DaemonSet"):
            name, user = f"{self._name}-{_HASH}", users.controller(self._controller.account)
            mark = has_labels(self._selector)
            request = self._request(CREATE_REVISION, name, pod_labels(self._workload), user, mark)
            request.unknown |= {"metadata.annotations", "metadata.ownerReferences"}
            yield request

    def of_pod(self) -> Iterator[StartupRequest]:
        controller, by_labels = self._controller, has_labels(self._selector)
        maker = users.controller(controller.account) if controller else None
        yield self._of_pod(CREATE_POD, maker, by_labels)
        # A Binding has none of the pod's labels.
        by_name = is_named(self._name)
        if controller:
            by_name = is_named_after(self._name, controller.suffix, len(controller.sample_suffix))
        yield self._request(BIND_POD, self._pod_name, {}, users.SCHEDULER, by_name)
        yield self._of_pod(REPORT_STATUS, users.KUBELET, by_labels)

    def _request(
        self, action: Action, name: str, labels: Labels, user: str | None, mark: str
    ) -> StartupRequest:
        request = StartupRequest(action, self._namespace, labels, name=name, user=user, mark=mark)
        if self._with_objects:
            namespace = self._namespace[NAME_LABEL]
            request.object = sent.outline(action, namespace, name=name, labels=dict(labels))
            request.unknown, request.why_unknown = sent.OF_AN_OUTLINE, "only the cluster knows that"
        return request

    def _of_pod(self, action: Action, user: str | None, mark: str) -> StartupRequest:
        request = self._request(action, self._pod_name, self._labels, user, mark)
        if request.object:
            metadata = request.object["metadata"] | self._template_annotations
            if self._controller:
                owner = self._pod_name.rpartition("-")[0]
                kind = "ReplicaSet" if self._kind == "Deployment" else self._kind
                metadata["ownerReferences"] = [_owner(kind, owner)]
                if kind != "StatefulSet" or action != CREATE_POD:
                    metadata["generateName"] = f"{owner}-"
            spec = sent.pod_spec(self._template_spec, self._account)
            if action == REPORT_STATUS:
                spec.setdefault("nodeName", users.KUBELET.rpartition(":")[2])
            request.object = {**request.object, "metadata": metadata, "spec": spec}
            request.unknown = sent.OF_A_POD
        return request

    def _of_controller(
        self, kind: str, name: str, labels: Labels, user: str | None
    ) -> StartupRequest:
        mark = has_pod_labels(self._selector)
        request = self._request(CREATE_CONTROLLER[kind], name, labels, user, mark)
        if request.object:
            is_own = kind == self._kind
            of_pods = {"labels": pod_labels(self._workload) if is_own else self._labels}
            template = {"metadata": of_pods | self._template_annotations}
            spec = sent.without_empty(self._workload["spec"].mapping())
            spec["template"] = template | {"spec": self._template_spec}
            metadata = request.object["metadata"]
            if annotations := own_annotations(self._workload):
                metadata["annotations"] = annotations
            if not is_own:
                metadata["ownerReferences"] = [_owner(self._kind, self._name)]
            request.object, request.unknown = {**request.object, "spec": spec}, sent.OF_A_CONTROLLER
        return request

    @cached_property
    def _template_spec(self) -> dict[str, Any]:
        return sent.template_spec(self._workload)

    @cached_property
    def _template_annotations(self) -> dict[str, dict[str, str]]:
        if self._kind == "Pod":
            annotations = own_annotations(self._workload)
        else:
            annotations = pod_template(self._workload).at("metadata", "annotations").text_map()
        return {"annotations": annotations} if annotations else {}


def _owner(kind: str, name: str) -> dict[str, Any]:
    api_version = f"{CONTROLLERS[kind][0]}/v1".lstrip("/")
    flags = {"controller": True, "blockOwnerDeletion": True}
    return {"apiVersion": api_version, "kind": kind, "name": name, "uid": _HASH, **flags}


def of_unseen_pods(namespace: Labels, selector: Labels) -> Iterator[StartupRequest]:
    """Assumes the usual kind, a Deployment. The Service's selector gives some of the labels."""

    def request(action: Action, labels: Labels, user: str | None, mark: str) -> StartupRequest:
        why = "its backend's pods are not in the input"
        found = StartupRequest(action, namespace, labels, user=user, why_unknown=why, mark=mark)
        if action not in (BIND_POD, CREATE_TOKEN):
            found.unknown = frozenset({LABELS})
        return found

    by_labels, by_template = has_labels(selector), has_pod_labels(selector)
    yield request(CREATE_POD, selector, None, by_labels)
    yield request(BIND_POD, {}, users.SCHEDULER, "")
    yield request(REPORT_STATUS, selector, users.KUBELET, by_labels)
    yield request(CREATE_TOKEN, {}, users.KUBELET, "")
    yield request(CREATE_CONTROLLER["Deployment"], {}, None, by_template)
    yield request(
        CREATE_CONTROLLER["ReplicaSet"], selector, users.controller("deployment"), by_template
    )
