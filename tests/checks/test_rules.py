"""`applied-too-early`, `firewalled-port` and `invalid`."""

import pytest

from ..support import (
    CASES,
    command,
    configuration,
    dump,
    load,
    resource,
    rule,
    selector,
    term,
    webhook,
)
from .helpers import of_rule, severities, write

WAVE, HOOK = "argocd.argoproj.io/sync-wave", "helm.sh/hook"
DEPENDS_ON, CONFIG = "config.kubernetes.io/depends-on", "ValidatingWebhookConfiguration"
BACKEND = "apps/namespaces/widgets/Deployment/widget"


def case(name):
    return {obj["kind"]: obj for obj in load((CASES / f"check/{name}.yaml").read_text())}


def too_early(objects):
    return of_rule("applied-too-early", stdin=list(objects.values()))


@pytest.mark.parametrize(
    ("annotations", "is_found"),
    [
        ({}, True),
        ({"Widget": {WAVE: "1"}}, False),
        ({"Widget": {WAVE: "-1"}}, False),
        ({"Deployment": {WAVE: "-1"}}, False),
        ({"Widget": {WAVE: "1"}, "Deployment": {WAVE: "2"}}, True),
        ({"Widget": {HOOK: "post-install"}}, False),
        ({"Widget": {HOOK: "test"}}, False),
        ({"Widget": {"argocd.argoproj.io/hook": "PostSync"}}, False),
        ({"Widget": {"argocd.argoproj.io/hook": "Sync"}}, True),
        ({CONFIG: {HOOK: "post-install"}}, False),
        ({CONFIG: {HOOK: "pre-install"}}, True),
        ({"Widget": {DEPENDS_ON: BACKEND}}, False),
        ({"Widget": {DEPENDS_ON: "/namespaces/widgets/Service/widget"}}, True),
        ({CONFIG: {DEPENDS_ON: BACKEND}}, False),
        (
            {
                "Widget": {DEPENDS_ON: "/Namespace/a, /namespaces/widgets/Service/widget"},
                "Service": {DEPENDS_ON: BACKEND},
            },
            False,
        ),
        ({"Widget": {"fix-webhooks.fn/ignore": "applied-too-early"}}, False),
    ],
)
def test_an_object_is_too_early_unless_something_orders_it(annotations, is_found):
    objects = case("own-resource")
    for kind, more in annotations.items():
        objects[kind]["metadata"].setdefault("annotations", {}).update(more)
    assert [("Widget/first" in f["message"]) for f in too_early(objects)] == [True] * is_found


@pytest.mark.parametrize(
    "fields",
    [
        {"failurePolicy": "Ignore"},
        {"objectSelector": selector(term("checked", "Exists"))},
        {"rules": [rule("widgets", groups=["example.com"], operations=["UPDATE"])]},
        {"rules": [rule("widgets", groups=["example.com"], scope="Cluster")]},
    ],
)
def test_an_object_that_is_not_denied_is_not_too_early(fields):
    objects = case("own-resource")
    objects[CONFIG]["webhooks"][0] |= fields
    assert not too_early(objects)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("object.metadata.name == 'first'", ["warning"]),
        ("object.metadata.name != 'first'", []),
        ("request.userInfo.username != 'a'", ["info"]),
    ],
)
def test_match_conditions_see_the_object(expression, expected):
    objects = case("own-resource")
    objects[CONFIG]["webhooks"][0]["matchConditions"] = [{"name": "a", "expression": expression}]
    assert [finding["severity"] for finding in too_early(objects)] == expected


def test_built_in_kinds_are_too_early_only_after_the_configuration():
    objects = case("own-resource") | {"Widget": resource("v1", "ConfigMap", "first", "widgets")}
    objects[CONFIG]["webhooks"][0]["rules"] = [rule("configmaps")]
    assert not too_early(objects)
    objects[CONFIG]["metadata"]["annotations"][WAVE] = "-1"
    assert too_early(objects)


def test_the_plural_comes_from_the_crd():
    objects = case("own-resource")
    objects["CustomResourceDefinition"]["metadata"]["name"] = "widgetry.example.com"
    assert not too_early(objects)
    objects[CONFIG]["webhooks"][0]["rules"][0]["resources"] = ["widgetry"]
    assert too_early(objects)


def test_another_folder_or_chart_is_another_install(tmp_path):
    *install, widget = case("own-resource").values()
    write(tmp_path, {"operator/a.yaml": install, "widgets/a.yaml": [widget]})
    assert not of_rule("applied-too-early", tmp_path)
    charts = [*(("operator", obj) for obj in install), ("widgets", widget)]
    stream = "".join(f"---\n# Source: {chart}/templates/a.yaml\n{dump([o])}" for chart, o in charts)
    assert not of_rule("applied-too-early", stdin=stream)
    assert of_rule(
        "applied-too-early", stdin=stream.replace("widgets/temp", "operator/charts/w/temp")
    )


@pytest.mark.parametrize(
    ("target", "container_port", "expected"),
    [
        (9443, 1, ["warning"]),
        (10250, 1, []),
        (None, 1, []),
        ("https", 9443, ["warning"]),
        ("https", 10250, []),
        ("unnamed", 9443, ["info"]),
    ],
)
def test_firewalled_port(target, container_port, expected):
    objects = case("gke-port")
    objects["Service"]["spec"]["ports"] = [{"port": 443, "targetPort": target}, {"port": 8080}]
    [container] = objects["Deployment"]["spec"]["template"]["spec"]["containers"]
    container["ports"] = [{"name": "https", "containerPort": container_port}]
    stdin = list(objects.values())
    assert severities("firewalled-port", "--set=platform=gke", stdin=stdin) == expected
    assert not of_rule("firewalled-port", stdin=stdin)


def test_a_repeated_name_is_named_at_its_second_use():
    path = CASES / "check/repeated-webhook-name.yaml"
    lines = enumerate(path.read_text().splitlines(), 1)
    _, second = (number for number, line in lines if "check.example.com" in line)
    [finding] = of_rule("invalid", path)
    assert '"check.example.com"' in finding["message"]
    assert (finding["tags"]["line"], finding["tags"]["remedy"]) == (
        str(second),
        "Rename one of the two.",
    )


@pytest.mark.parametrize(
    ("fields", "value", "remedy"),
    [
        ({"sideEffects": "Unknown"}, '"Unknown"', "NoneOnDryRun"),
        ({"timeoutSeconds": 45}, "45", "Correct the value"),
        ({"objectSelector": {"matchLabels": {"a": True}}}, "true", "quotes"),
        ({"objectSelector": {"matchLabels": {"a b": "c"}}}, '"a b"', "Correct the"),
        ({"matchConditions": [{"name": "a", "expression": "true"}] * 2}, '"a"', "Rename"),
        ({"reinvocationPolicy": "Never"}, "reinvocationPolicy", "delete it"),
    ],
)
def test_invalid_names_the_value_and_a_remedy_that_fits(fields, value, remedy):
    [finding] = of_rule("invalid", stdin=[configuration(webhook(**fields))])
    assert value in finding["message"]
    assert remedy in finding["tags"]["remedy"]


@pytest.mark.parametrize(
    "client",
    [
        {"url": "https://me:hunter2@example.com/"},
        {"url": "https://me:hunter2/x@example.com/?a"},
        {"url": "https://example.com/?token=hunter2"},
        {"url": "https://example.com/", "caBundle": "-----BEGIN PRIVATE KEY-----\nhunter2"},
    ],
)
def test_invalid_shows_no_credential(client):
    done = command("check", stdin=[configuration(webhook(clientConfig=client))])
    assert b"[invalid]" in done.stdout and b"hunter2" not in done.stdout
