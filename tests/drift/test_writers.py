"""A rule hides what a known writer changes, and no more."""

import pytest

from ..support import CASES, command, dump, load, output, selector, term

AKS = "--set=platform=aks"
AKS_TERMS = [
    term("control-plane", "NotIn", "true"),
    term("kubernetes.azure.com/managedby", "NotIn", "aks"),
]
TOOLS = ["argocd", "argocd-cm", "fleet", "flux"]


def case(name):
    return load((CASES / f"drift/{name}.yaml").read_text())


def pointers(objects, *flags):
    printed = load(output("drift", "--for=fleet", *flags, stdin=objects))
    return [
        p for doc in printed for rule in doc["diff"]["comparePatches"] for p in rule["jsonPointers"]
    ]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("name", ["certgen-ignore", "knative-config"])
def test_a_writer_that_leaves_the_field_alone_gets_no_rule(name, tool):
    assert load(output("drift", "--for", tool, stdin=case(name))) == []


def test_certgen_never_opens_a_webhook(tmp_path):
    git, live = case("certgen-ignore"), case("certgen-ignore")
    assert b"Ignore" not in output("explain", stdin=git)
    live[0]["webhooks"][0]["failurePolicy"] = "Ignore"
    (tmp_path / "live").write_text(dump(live))
    outcome = command("drift", "--for=argocd", "--live", tmp_path / "live", stdin=git)
    assert load(outcome.stdout) == [] and "no known writer" in outcome.stderr


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("config.webhook.a.dev", []),
        ("validation.webhook.a.dev", ["namespaceSelector/matchExpressions"]),
        (
            "sinkbindings.webhook.a.dev",
            ["objectSelector", "matchPolicy", "namespaceSelector/matchExpressions"],
        ),
    ],
)
def test_each_of_knatives_webhooks_gets_the_rules_for_what_it_writes(name, expected):
    objects = case("knative-config")
    objects[0]["metadata"]["name"] = name
    declared = {"name": name, "objectSelector": {"matchLabels": {"a": "b"}}, "matchPolicy": "Exact"}
    objects[0]["webhooks"][0] |= declared
    assert pointers(objects) == [f"/webhooks/0/{path}" for path in expected]


@pytest.mark.parametrize("tool", ["fleet", "flux"])
@pytest.mark.parametrize("name", ["aks-match-labels", "aks-null-selector"])
def test_where_a_pointer_would_hide_a_third_term_the_fix_is_named(name, tool):
    outcome = command("drift", "--for", tool, AKS, stdin=case(name))
    assert load(outcome.stdout) == [] and "run the fix with platform=aks" in outcome.stderr


def test_terms_that_follow_gits_own_go_by_index():
    objects = case("aks-match-labels")
    objects[0]["webhooks"][0]["namespaceSelector"] = selector(term("a", "Exists"))
    assert pointers(objects, AKS) == [
        f"/webhooks/0/namespaceSelector/matchExpressions/{index}" for index in (2, 1)
    ]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("name", ["aks-match-labels", "aks-null-selector"])
def test_after_the_fix_nothing_is_left_to_ignore(name, tool):
    fixed = load(output(AKS, stdin=case(name)))
    assert fixed[0]["webhooks"][0]["namespaceSelector"]["matchExpressions"] == AKS_TERMS
    outcome = command("drift", "--for", tool, AKS, stdin=fixed)
    assert load(outcome.stdout) == [] and "warning" not in outcome.stderr


def test_an_operators_ca_in_its_own_crd():
    objects = load((CASES / "endpoints/crd-operator-ca.yaml").read_text())
    assert pointers(objects) == ["/spec/conversion/webhook/clientConfig/caBundle"]


def test_cut_input_is_refused_as_the_fix_does():
    path = CASES / "input/cut-short.yaml"
    outcome = command("drift", "--for=argocd", path)
    assert (outcome.exit_code, outcome.stderr) == (1, command(path).stderr)
