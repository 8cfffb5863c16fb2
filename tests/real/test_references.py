"""References after the real Kustomize has moved and renamed an install."""

from pathlib import Path

import pytest

from ..support import CASES, EXAMPLES, dump, findings, load, output, resource
from .tools import EXEC_FLAGS, search_path, succeed

MOVE = "namespace: prod\nnamePrefix: p-\nresources: [all.yaml]\n"


def moved_and_fixed(route, kustomize, manifests, folder, move=MOVE):
    (folder / "all.yaml").write_text(manifests)
    (folder / "kustomization.yaml").write_text(move)
    if route == "pipe":
        return output(stdin=succeed(kustomize, "build", folder))
    if route == "build":
        path = {"PATH": search_path(Path(kustomize).parent)}
        return succeed("fix-webhooks", "build", folder, env=path)
    config = (EXAMPLES / "transformer-resources/fix-webhooks.yaml").read_text()
    (folder / "fix.yaml").write_text(config)
    (folder / "kustomization.yaml").write_text(move + "transformers: [fix.yaml]\n")
    return succeed(kustomize, "build", *EXEC_FLAGS, folder)


ROUTES = ["pipe", "transformer", "build"]


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("move", "namespace", "name"),
    [
        (MOVE, "prod", "p-widget"),
        ("nameSuffix: -s\nresources: [all.yaml]\n", "widgets", "widget-s"),
        ("namespace: prod\nresources: [all.yaml]\n", "prod", "widget"),
    ],
)
def test_each_reference_follows(kustomize, route, move, namespace, name, tmp_path):
    objects = load((CASES / "endpoints/crd-placeholder.yaml").read_text())
    objects += load((CASES / "endpoints/apiservice-false.yaml").read_text())[-1:]
    objects.append(resource("cert-manager.io/v1", "Issuer", "widget", "widgets"))
    objects[2]["spec"]["issuerRef"] = {"name": "widget"}
    built = moved_and_fixed(route, kustomize, dump(objects), tmp_path, move)

    by_kind = {obj["kind"]: obj for obj in load(built)}
    for kind in ("CustomResourceDefinition", "APIService", "ValidatingWebhookConfiguration"):
        annotations = by_kind[kind]["metadata"]["annotations"]
        assert annotations == {"cert-manager.io/inject-ca-from": f"{namespace}/{name}"}
    conversion = by_kind["CustomResourceDefinition"]["spec"]["conversion"]["webhook"]
    for service in (
        conversion["clientConfig"]["service"],
        by_kind["APIService"]["spec"]["service"],
    ):
        assert (service["namespace"], service["name"]) == (namespace, name)
    assert by_kind["Certificate"]["spec"]["dnsNames"] == [f"{name}.{namespace}.svc"]
    assert by_kind["Certificate"]["spec"]["issuerRef"] == {"name": name}
    assert [found for found in findings(stdin=built) if found["severity"] != "info"] == []


def test_a_base_may_name_the_place_that_its_overlay_gives_it(kustomize, tmp_path):
    manifests = (CASES / "endpoints/stale-inject-ca-from.yaml").read_text()
    built = moved_and_fixed(
        "transformer", kustomize, manifests, tmp_path, "resources: [all.yaml]\n"
    )
    assert b"inject-ca-from: old/widget" in built
