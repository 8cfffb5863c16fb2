"""The benchmark's inputs. Without the corpus, generated ones stand in for the two real installs."""

import os
from pathlib import Path

from tests.real.tools import CORPUS, EXEC_FLAGS, succeed
from tests.support import EXAMPLES, backend, configuration, dump, resource, rule, webhook

_CAPTURE = """\
apiVersion: example.com/v1
kind: Capture
metadata:
  name: capture
  annotations:
    config.kubernetes.io/function: "exec: {path: ./capture}"
"""
_INJECTED = {"cert-manager.io/inject-ca-from": "a/b"}


def small_chart() -> bytes:
    example = EXAMPLES / "transformer-files/rendered/sensor.yaml"
    return (
        CORPUS / "falcon-sensor-1.17.9.yaml" if "CORPUS" in os.environ else example
    ).read_bytes()


def large_install() -> bytes:
    if "CORPUS" in os.environ:
        return (CORPUS / "kube-prometheus-stack-88.5.3.yaml").read_bytes()
    fields = {f"field{n}": {"type": "string", "description": "A field. " * 30} for n in range(1300)}
    versions = [{"name": "v1", "schema": {"openAPIV3Schema": {"properties": fields}}}]
    kind = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
    crds = [resource(*kind, f"k{n}.example.com", spec={"versions": versions}) for n in range(10)]
    return dump(crds).encode() + b"---\n" + small_objects(100)


def small_objects(count: int) -> bytes:
    """Services, Deployments and ConfigMaps in one namespace, with one webhook to fix."""
    objects = [configuration(webhook()), *backend()]
    for index in range(count // 3):
        for obj in [*backend(labels={"app": f"app-{index}"}), resource("v1", "ConfigMap", "")]:
            labels = {"app": f"app-{index}", "team": "platform"}
            obj["metadata"] = {"name": f"app-{index}", "namespace": "guard", "labels": labels}
            objects.append(obj)
    return dump(objects).encode()


def webhook_configurations(count: int, **fields) -> bytes:
    """Each needs an exclusion and a drift rule, and each blocks all the others' backends."""
    objects = []
    for index in range(count):
        hook = webhook(namespace=f"ns-{index}", ca="Cg==", **fields)
        objects += [configuration(hook, name=f"hook-{index}", annotations=_INJECTED)]
        objects += backend(f"ns-{index}")
    return dump(objects).encode()


def with_conditions(count: int) -> bytes:
    expression = '!has(object.metadata.labels) || !("skip" in object.metadata.labels)'
    return webhook_configurations(count, matchConditions=[{"name": "a", "expression": expression}])


def webhooks_of_one_configuration(count: int) -> bytes:
    hooks = (webhook(f"hook-{index}.example.com", ca="Cg==") for index in range(count))
    return dump([configuration(*hooks, annotations=_INJECTED), *backend()]).encode()


def differing_copies(count: int) -> bytes:
    hooks = (
        webhook(f"hook-{index}.example.com", rules=[rule("widgets")]) for index in range(count)
    )
    data = (resource("v1", "ConfigMap", "a", data={"a": str(index)}) for index in range(count))
    return dump([*map(configuration, hooks), *data]).encode()


def same_named_folders(count: int, folder: Path) -> Path:
    text = dump([configuration(webhook(ca="Cg=="), annotations=_INJECTED), *backend()])
    for index in range(count):
        (folder / str(index)).mkdir(parents=True)
        (folder / str(index) / "all.yaml").write_text(text)
    return folder


def as_kustomization(manifests: bytes, folder: Path, more: str = "") -> Path:
    folder.mkdir(parents=True)
    (folder / "all.yaml").write_bytes(manifests)
    (folder / "kustomization.yaml").write_text("resources: [all.yaml]\n" + more)
    return folder


def with_transformer(manifests: bytes, folder: Path) -> Path:
    as_kustomization(manifests, folder, "transformers: [fix.yaml]\n")
    config = EXAMPLES / "transformer-resources/fix-webhooks.yaml"
    (folder / "fix.yaml").write_bytes(config.read_bytes())
    return folder


def as_resource_list(manifests: bytes, folder: Path) -> bytes:
    """What the real Kustomize sends to a transformer."""
    as_kustomization(manifests, folder, "transformers: [capture.yaml]\n")
    (folder / "capture.yaml").write_text(_CAPTURE)
    (folder / "capture").write_text("#!/bin/sh\ntee sent\n")
    (folder / "capture").chmod(0o755)
    succeed("kustomize", "build", *EXEC_FLAGS, folder)
    return (folder / "sent").read_bytes().partition(b"\nfunctionConfig:")[0] + b"\n"


def _documents(manifests: bytes) -> list[bytes]:
    return [text.strip() for text in manifests.removeprefix(b"---\n").split(b"\n---\n")]


def wrapped_in_resource_list(manifests: bytes) -> bytes:
    """For input that Kustomize refuses (duplicates) or needs minutes for (thousands of objects)."""
    items = (b"- " + text.replace(b"\n", b"\n  ") + b"\n" for text in _documents(manifests))
    return b"apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n" + b"".join(items)


def as_chart(manifests: bytes, folder: Path) -> Path:
    """Helm prints the files under crds/ without rendering them."""
    (folder / "crds").mkdir(parents=True)
    for index, text in enumerate(_documents(manifests)):  # Helm refuses a file over 5 MiB
        (folder / f"crds/{index:06}.yaml").write_bytes(text + b"\n")
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: chart\nversion: 1.0.0\n")
    return folder


def with_helm_chart(manifests: bytes, folder: Path) -> Path:
    as_chart(manifests, folder / "charts/chart")
    (folder / "charts/chart/values.yaml").write_text("{}\n")
    (folder / "kustomization.yaml").write_text("helmCharts: [{name: chart, includeCRDs: true}]\n")
    return folder
