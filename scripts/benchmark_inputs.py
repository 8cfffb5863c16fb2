"""The benchmark's inputs."""

from pathlib import Path

from tests.real.tools import CORPUS, EXEC_FLAGS, succeed
from tests.support import backend, configuration, dump, resource, webhook

SMALL_CHART = CORPUS / "falcon-sensor-1.17.9.yaml"
LARGE_INSTALL = CORPUS / "kube-prometheus-stack-88.5.3.yaml"
_CAPTURE = """\
apiVersion: example.com/v1
kind: Capture
metadata:
  name: capture
  annotations:
    config.kubernetes.io/function: "exec: {path: ./capture}"
"""


def small_objects(count: int) -> bytes:
    """Services, Deployments and ConfigMaps in one namespace, with one webhook to fix."""
    objects = [configuration(webhook()), *backend()]
    for index in range(count // 3):
        for obj in [*backend(labels={"app": f"app-{index}"}), resource("v1", "ConfigMap", "")]:
            labels = {"app": f"app-{index}", "team": "platform"}
            obj["metadata"] = {"name": f"app-{index}", "namespace": "guard", "labels": labels}
            objects.append(obj)
    return dump(objects).encode()


def webhook_configurations(count: int) -> bytes:
    """Each needs an exclusion and a drift rule, and each blocks all the others' backends."""
    objects = []
    for index in range(count):
        hook = webhook(namespace=f"ns-{index}", ca="Cg==")
        annotations = {"cert-manager.io/inject-ca-from": "a/b"}
        objects += [configuration(hook, name=f"hook-{index}", annotations=annotations)]
        objects += backend(f"ns-{index}")
    return dump(objects).encode()


def as_resource_list(manifests: bytes, folder: Path) -> bytes:
    """What the real Kustomize sends to a transformer."""
    folder.mkdir()
    (folder / "all.yaml").write_bytes(manifests)
    (folder / "capture.yaml").write_text(_CAPTURE)
    (folder / "capture").write_text("#!/bin/sh\ntee sent\n")
    (folder / "capture").chmod(0o755)
    (folder / "kustomization.yaml").write_text(
        "resources: [all.yaml]\ntransformers: [capture.yaml]\n"
    )
    succeed("kustomize", "build", *EXEC_FLAGS, folder)
    return (folder / "sent").read_bytes().partition(b"\nfunctionConfig:")[0] + b"\n"


def wrapped_in_resource_list(manifests: bytes) -> bytes:
    """For input that Kustomize refuses (duplicates) or needs minutes for (thousands of objects)."""
    documents = (text.strip() for text in manifests.removeprefix(b"---\n").split(b"\n---\n"))
    items = (b"- " + text.replace(b"\n", b"\n  ") + b"\n" for text in documents)
    return b"apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n" + b"".join(items)


def as_chart(manifests: bytes, folder: Path) -> Path:
    """Helm prints the files under crds/ without rendering them."""
    (folder / "crds").mkdir(parents=True)
    (folder / "crds/all.yaml").write_bytes(manifests)
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: chart\nversion: 1.0.0\n")
    return folder
