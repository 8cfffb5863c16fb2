"""Conversion webhooks and aggregated APIs of real installs."""

import difflib

import pytest

from ..real.api_server import path_of, wait_for
from ..real.test_references import ROUTES, moved_and_fixed
from ..support import findings, load, output
from .test_corpus import NAMES, fixed, fleet_pointers, original

CONVERSION = "/spec/conversion/webhook/clientConfig"
WIRING = (
    "service-mismatch",
    "missing-ca",
    "certificate-reference",
    "bad-certificate",
    "placeholder-ca",
)


def wiring_faults(manifests):
    return [f for f in findings(stdin=manifests) if f["tags"]["rule"] in WIRING]


@pytest.mark.parametrize(
    ("name", "removed"),
    [
        ("snapshot-controller-5.0.0", ["caBundle: ''"]),
        ("metrics-server-3.13.0", ["insecureSkipTLSVerify: false"]),
        ("capi-operator-0.8.1", ["caBundle: Cg=="] * 6),
    ],
)
def test_an_edit_changes_only_its_own_lines(name, removed):
    lines = (text.decode().splitlines() for text in (original(name), fixed(name).stdout))
    changes = [line for line in list(difflib.unified_diff(*lines, n=0))[2:] if line[0] in "+-"]
    assert [line.removeprefix("-").strip() for line in changes] == removed


@pytest.mark.parametrize(
    "name", ["capt-0.5.3", "kubevela-1.10.9", "dapr-1.17.13", "metallb-0.14.8"]
)
def test_the_wiring_is_sound_after_the_fix(name):
    assert wiring_faults(fixed(name).stdout) == []


def test_what_operators_overwrite_gets_a_rule():
    crd = "CustomResourceDefinition"
    assert fleet_pointers("metallb-0.14.8") == {crd: [f"{CONVERSION}/caBundle"]}
    assert fleet_pointers("dapr-1.17.13") == {crd: [f"{CONVERSION}/service/namespace"]}
    assert fleet_pointers("kubevela-1.10.9")["APIService"] == ["/spec/caBundle"]
    template = ["/metadata/annotations/template"]
    assert list(fleet_pointers("openkruise-1.8.3").values()) == [template, template]


@pytest.mark.parametrize("route", ROUTES)
def test_the_opentelemetry_operator_moved_and_prefixed(kustomize, route, tmp_path):
    manifests = original("opentelemetry-operator-0.122.0").decode()
    built = moved_and_fixed(route, kustomize, manifests, tmp_path)
    by_kind = {obj["kind"]: obj for obj in load(built)}
    certificate, config = by_kind["Certificate"], by_kind["MutatingWebhookConfiguration"]
    service = config["webhooks"][0]["clientConfig"]["service"]
    assert wiring_faults(built) == []
    assert certificate["spec"]["dnsNames"][0] == f"{service['name']}.prod.svc"
    assert certificate["spec"]["issuerRef"]["name"] == by_kind["Issuer"]["metadata"]["name"]
    assert f"prod/{certificate['metadata']['name']}" in config["metadata"]["annotations"].values()


def test_capts_crds_can_be_applied_again_after_a_ca_was_injected(server):
    def crds(text):
        return [obj for obj in load(text) if "conversion" in obj.get("spec", {})]

    ca = next(o for o in load(original("metallb-0.14.8")) if "conversion" in o.get("spec", {}))
    ca = ca["spec"]["conversion"]["webhook"]["clientConfig"]["caBundle"]
    for before, after in zip(
        *map(crds, (original("capt-0.5.3"), fixed("capt-0.5.3").stdout)), strict=True
    ):
        server.apply(after)
        path = path_of(after)
        wait_for(lambda path=path: server.must("GET", path)["status"].get("conditions"), "the CRD")
        injection = {"spec": {"conversion": {"webhook": {"clientConfig": {"caBundle": ca}}}}}
        server.must(
            "PATCH", f"{path}?fieldManager=cainjector", injection, "application/merge-patch+json"
        )
        apply = f"{path}?fieldManager=git&force=true"
        status, answer = server.request("PATCH", apply, before, "application/apply-patch+yaml")
        assert (status, "caBundle" in answer["message"]) == (422, True)
        assert (
            server.apply(after)["spec"]["conversion"]["webhook"]["clientConfig"]["caBundle"] == ca
        )
        server.must("DELETE", path)


@pytest.mark.parametrize("name", NAMES)
def test_config_sync_has_nothing_left_to_refuse(name):
    for obj in load(output("--set=target=config-sync", stdin=original(name))):
        if obj["kind"].startswith(("Cluster", "CustomResource", "APIService", "PodSecurityPolicy")):
            assert not obj["metadata"].get("namespace")
            assert obj["kind"] != "CustomResourceDefinition" or "status" not in obj
