"""The objects that run pods."""

from __future__ import annotations

from ..krm import Field, KubeObject

# Each kind's API group and resource.
CONTROLLERS = {
    "Deployment": ("apps", "deployments"),
    "StatefulSet": ("apps", "statefulsets"),
    "DaemonSet": ("apps", "daemonsets"),
    "ReplicaSet": ("apps", "replicasets"),
    "ReplicationController": ("", "replicationcontrollers"),
}
SERVING_KINDS = (*CONTROLLERS, "Pod")
WORKLOAD_KINDS = (*SERVING_KINDS, "Job", "CronJob")


def pod_template(workload: KubeObject) -> Field:
    if workload.kind == "Pod":
        return workload.root
    spec = workload["spec"]
    return (spec.at("jobTemplate", "spec") if workload.kind == "CronJob" else spec)["template"]


def pod_labels(workload: KubeObject) -> dict[str, str]:
    return pod_template(workload).at("metadata", "labels").text_map()


def mounted_secrets(workload: KubeObject) -> list[str]:
    volumes = pod_template(workload).at("spec", "volumes").items()
    projected = (source for v in volumes for source in v.at("projected", "sources").items())
    names = [volume.at("secret", "secretName").text() for volume in volumes]
    return [name for name in names + [s.at("secret", "name").text() for s in projected] if name]


def containers(workload: KubeObject) -> list[Field]:
    spec = pod_template(workload)["spec"]
    return spec["initContainers"].items() + spec["containers"].items()


def service_account(workload: KubeObject) -> str:
    spec = pod_template(workload)["spec"]
    return spec["serviceAccountName"].text() or spec["serviceAccount"].text() or "default"
