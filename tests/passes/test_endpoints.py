"""Conversion webhooks, aggregated APIs, and the references to their certificates."""

import pytest

from ..support import CASES, command, dump, findings, load, output, resource

INJECT = "cert-manager.io/inject-ca-from"


def case(name):
    return {obj["kind"]: obj for obj in load((CASES / f"endpoints/{name}.yaml").read_text())}


def fixed(objects, *flags):
    return {obj["kind"]: obj for obj in load(output(*flags, stdin=list(objects.values())))}


def rules(objects):
    found = findings(stdin=list(objects.values()))
    return {f["tags"]["rule"]: f["tags"]["cured"] for f in found if f["severity"] != "info"}


def client(objects):
    return objects["CustomResourceDefinition"]["spec"]["conversion"]["webhook"]["clientConfig"]


def annotations(objects):
    return objects["ValidatingWebhookConfiguration"]["metadata"]["annotations"]


def test_placeholders_are_deleted_and_nothing_else():
    text = (CASES / "endpoints/crd-placeholder.yaml").read_text()
    kept = [line for line in text.splitlines() if "Cg==" not in line]
    assert output(stdin=text).decode().splitlines() == kept
    assert rules(case("crd-placeholder")) == {"placeholder-ca": "true"}


def test_a_placeholder_that_nothing_fills_stays():
    objects = case("crd-placeholder")
    del objects["CustomResourceDefinition"]["metadata"]["annotations"]
    assert client(fixed(objects))["caBundle"] == "Cg=="
    assert "missing-ca" in rules(objects)


@pytest.mark.parametrize("skips", [False, True])
def test_only_a_false_skip_is_deleted(skips):
    objects = case("apiservice-false")
    objects["APIService"]["spec"]["insecureSkipTLSVerify"] = skips
    assert fixed(objects)["APIService"]["spec"].get("insecureSkipTLSVerify") == (skips or None)


def pointers(objects):
    printed = load(output("drift", "--for=fleet", stdin=list(objects.values())))
    return [
        p for f in printed for rule in f["diff"]["comparePatches"] for p in rule["jsonPointers"]
    ]


def test_an_operators_ca_and_namespace_get_a_rule():
    objects = case("crd-operator-ca")
    assert pointers(objects) == ["/spec/conversion/webhook/clientConfig/caBundle"]
    client(objects)["service"]["namespace"] = "replaceme"
    assert pointers(objects)[1] == "/spec/conversion/webhook/clientConfig/service/namespace"
    assert (rules(objects), fixed(objects)) == ({}, objects)
    client(objects)["service"]["namespace"] = "system"
    assert "service-mismatch" in rules(objects)


def test_a_conversion_webhook_follows_its_service():
    objects = case("crd-wrong-service")
    assert rules(objects)["service-mismatch"] == "true"
    assert client(fixed(objects))["service"]["namespace"] == "widgets"


def test_a_conversion_webhook_follows_an_operator_that_also_admits_its_group():
    objects = case("crd-operator-ca")
    client(objects)["service"]["namespace"] = "system"
    assert fixed(objects) == objects
    objects["admission"] = case("crd-wrong-service")["ValidatingWebhookConfiguration"]
    assert client(fixed(objects))["service"]["namespace"] == "widgets"


def test_a_conversion_webhook_keeps_a_service_with_another_certificate():
    objects = case("crd-wrong-service")
    objects["CustomResourceDefinition"]["metadata"]["annotations"][INJECT] = "system/other"
    assert fixed(objects) == objects
    assert rules(objects)["service-mismatch"] == "false"


@pytest.mark.parametrize("name", ["stale-inject-ca-from", "stale-dns-names"])
def test_a_stale_reference_is_reported_and_mended(name):
    assert rules(case(name)) == {"certificate-reference": "true"}
    objects = fixed(case(name))
    assert annotations(objects) == {INJECT: "widgets/widget"}
    assert objects["Certificate"]["spec"]["dnsNames"] == ["widget.widgets.svc"]


def test_only_the_services_old_names_are_removed():
    objects = case("stale-dns-names")
    others = ["widget", "metrics.old.svc", "widget.example.com", "*.old.svc"]
    forms = ["widget.{}", "widget.{}.svc", "widget.{}.svc.cluster.local"]
    spec = objects["Certificate"]["spec"]
    spec |= {"dnsNames": others + [f.format("old") for f in forms], "commonName": "widget.old.svc"}
    spec = fixed(objects)["Certificate"]["spec"]
    assert spec["dnsNames"] == others + [form.format("widgets") for form in forms]
    assert spec["commonName"] == "widget.widgets.svc"


def test_a_secrets_annotation_follows_too():
    objects = case("stale-inject-ca-from")
    annotations(objects)[f"{INJECT}-secret"] = annotations(objects).pop(INJECT) + "-tls"
    assert annotations(fixed(objects)) == {f"{INJECT}-secret": "widgets/widget-tls"}


def with_two_old_places(objects):
    objects["Certificate"]["spec"]["dnsNames"].append("widget.older.svc")


def with_a_service_at_the_old_place(objects):
    objects["other"] = resource("v1", "Service", "widget", "old")


def with_an_unrelated_name(objects):
    objects["Certificate"]["spec"]["dnsNames"] = ["gadget.old.svc"]


@pytest.mark.parametrize(
    "doubt", [with_two_old_places, with_a_service_at_the_old_place, with_an_unrelated_name]
)
def test_in_doubt_nothing_changes_and_check_reports(doubt):
    objects = case("stale-dns-names")
    doubt(objects)
    done = command(stdin=list(objects.values()))
    assert load(done.stdout) == list(objects.values())
    assert "unclear" in done.stderr
    assert rules(objects) == {"certificate-reference": "false"}


@pytest.mark.parametrize("source", ["cert-manager/root-ca", "$(NAMESPACE)/widget"])
def test_another_installs_ca_and_a_variable_are_not_stale(source):
    objects = case("stale-inject-ca-from")
    annotations(objects)[INJECT] = source
    assert (fixed(objects), rules(objects)) == (objects, {})


def test_a_longer_issuer_name_is_no_rename():
    objects = case("crd-placeholder")
    objects["ClusterIssuer"] = resource("cert-manager.io/v1", "ClusterIssuer", "example-staging")
    assert fixed(objects)["Certificate"] == objects["Certificate"]


def test_sources_may_name_the_place_that_kustomize_will_give_them(tmp_path):
    (tmp_path / "all.yaml").write_text(dump(list(case("stale-inject-ca-from").values())))
    (tmp_path / "kustomization.yaml").write_text("namespace: old\nresources: [all.yaml]\n")
    assert output("--diff", tmp_path) == b""


def test_config_sync_gets_no_cluster_scoped_namespace_and_no_crd_status():
    objects = case("crd-operator-ca")
    crd = objects["CustomResourceDefinition"]
    crd["spec"]["scope"] = "Cluster"
    objects["Widget"] = resource("example.com/v1", "Widget", "a")
    objects["Gadget"] = resource("example.com/v1", "Gadget", "a", "widgets")
    clean = {obj["kind"]: obj for obj in load(dump(list(objects.values())))}
    crd["status"] = {"storedVersions": []}
    for obj in objects.values():
        obj["metadata"]["namespace"] = "widgets"
    assert fixed(objects) == objects
    assert fixed(objects, "--set=target=config-sync") == clean


def test_an_annotation_that_a_chart_switched_off_is_no_injector():
    objects = case("crd-placeholder")
    objects["CustomResourceDefinition"]["metadata"]["annotations"][INJECT] = "none"
    assert client(fixed(objects))["caBundle"] == "Cg=="
