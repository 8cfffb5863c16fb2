"""Kustomizations made for one test, and what their builds must give."""

import shutil

from ..support import EXAMPLES, configurations, dump, excluded, load
from .tools import call, search_path, tool


def write_tree(folder, files):
    """Each value is text, one object or a list of objects."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        objects = content if isinstance(content, list) else [content]
        (folder / name).write_text(content if isinstance(content, str) else dump(objects))
    return folder


def with_example_charts(folder):
    shutil.copytree(EXAMPLES / "helm-command/charts", folder / "charts")
    return folder


def function_config(name="fix", **spec):
    annotations = {"config.kubernetes.io/function": "exec: {path: fix-webhooks}"}
    return {
        "apiVersion": "fix-webhooks.fn/v1alpha1",
        "kind": "FixWebhooks",
        "metadata": {"name": name, "annotations": annotations},
        "spec": spec,
    }


def only(kustomize, folder):
    """An environment in which `kustomize` is this version, and helm one that it accepts."""
    link = folder / ".bin/kustomize"
    if not link.exists():
        link.parent.mkdir()
        link.symlink_to(tool(kustomize))
    return {"PATH": search_path(link.parent)}


def fail(*command, **options):
    """Standard error of a command that must fail, and print no manifests."""
    done = call(*command, **options)
    assert done.returncode != 0 and done.stdout == b"", done.stdout.decode()
    return done.stderr


def exclusions(text):
    """By configuration, what its first webhook excludes."""
    return {c["metadata"]["name"]: excluded(c["webhooks"][0]) for c in configurations(load(text))}


def service_namespaces(text):
    hooks = {c["metadata"]["name"]: c["webhooks"][0] for c in configurations(load(text))}
    return {name: [hook["clientConfig"]["service"]["namespace"]] for name, hook in hooks.items()}
