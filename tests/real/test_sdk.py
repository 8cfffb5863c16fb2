"""The function in docs/sdk.md, and others like it, under the real Kustomize."""

import re

import pytest

from ..support import ROOT, dump, load, resource
from .tools import EXEC_FLAGS, call, succeed, version_id, versions

BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.DOTALL))
COPY = """#!/usr/bin/env python3
from fix_webhooks import krm

def copy(resources):
    [obj] = resources.items
    twin = resources.add(obj.root.value, after=obj)
    twin.name = "twin"
    twin["spec"]["paused"] = False
    resources.add({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "08"}})
    obj.name = "renamed"

krm.main(copy)
"""
each_kustomize = pytest.mark.parametrize("kustomize", versions("kustomize"), ids=version_id)


def deployment(name, **spec):
    return resource("apps/v1", "Deployment", name, spec=spec)


def write_kustomization(folder, objects, function=BLOCKS["python"], more=""):
    (folder / "min-replicas").write_text(function)
    (folder / "min-replicas").chmod(0o755)
    (folder / "min-replicas.yaml").write_text(BLOCKS["yaml"])
    (folder / "app.yaml").write_text(dump(objects))
    (folder / "kustomization.yaml").write_text(
        f"resources: [app.yaml]\ntransformers: [min-replicas.yaml]\n{more}"
    )


@each_kustomize
def test_the_function_in_the_docs(kustomize, tmp_path):
    objects = [deployment("a", replicas=0), deployment("b"), deployment("c", replicas=5)]
    write_kustomization(tmp_path, objects)
    built = load(succeed(kustomize, "build", *EXEC_FLAGS, tmp_path))
    assert [obj["spec"]["replicas"] for obj in built] == [3, 3, 5]
    piped = load(succeed(tmp_path / "min-replicas", stdin=dump(objects)))
    assert [obj["spec"]["replicas"] for obj in piped] == [2, 2, 5]


@each_kustomize
def test_a_wrong_type_fails_the_build(kustomize, tmp_path):
    write_kustomization(tmp_path, [deployment("a", replicas="many")])
    done = call(kustomize, "build", *EXEC_FLAGS, tmp_path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"Deployment/a: spec.replicas must be an integer, not a string" in done.stderr


@each_kustomize
@pytest.mark.parametrize("more", ["", "namespace: prod\n"])
def test_added_and_renamed_objects(kustomize, more, tmp_path):
    write_kustomization(tmp_path, [deployment("a", replicas=1)], COPY, more)
    built = load(succeed(kustomize, "build", *EXEC_FLAGS, tmp_path))
    assert {obj["metadata"]["name"]: obj.get("spec") for obj in built} == {
        "08": None,
        "renamed": {"replicas": 1},
        "twin": {"replicas": 1, "paused": False},
    }
