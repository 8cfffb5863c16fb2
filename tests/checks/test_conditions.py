"""What the rules make of match conditions, and which remedies they give."""

import itertools

import pytest

from ..support import (
    CASES,
    NAME_LABEL,
    backend,
    configuration,
    dump,
    resource,
    rule,
    selector,
    term,
    webhook,
)
from .helpers import of_rule

EVERYTHING = [rule("*/*", groups=["*"], operations=["*"])]
LEASES = [rule("leases", groups=["coordination.k8s.io"], operations=["UPDATE"])]
LABELS = "object.metadata.labels"


def conditional(rules, *expressions, **fields):
    conditions = [{"name": f"c{n}", "expression": text} for n, text in enumerate(expressions)]
    return webhook(rules=rules, matchConditions=conditions, **fields)


def test_namespace_object_is_an_error():
    [found] = of_rule("broken-condition", CASES / "check/namespace-object.yaml")
    assert found["severity"] == "error" and "namespaceObject" in found["message"]


@pytest.mark.parametrize(
    ("rules", "expressions", "words"),
    [
        ([rule("pods")], ["object.kind = 'Pod'"], "does not parse"),
        ([rule("pods")], ["objet.kind == 'Pod'"], "reads objet"),
        ([rule("pods")], [f"{LABELS}.a == 'b'"], "no such key: labels"),
        ([rule("pods")], [f"has({LABELS}) && {LABELS}.a == 'b'"], "no such key: a"),
        ([rule("pods")], ["request.subResource != 'status'"], "no such key: subResource"),
        ([rule("pods")], ["oldObject.kind == 'Pod'"], "CREATE of pods"),
        ([rule("pods")], ["object.spec.hostNetwork == false"], "no such key: hostNetwork"),
        ([rule("widgets", operations=["DELETE"])], ["object.spec.a == 1"], "DELETE of widgets"),
        ([rule("pods/exec", operations=["CONNECT"])], [f"has({LABELS})"], "CONNECT of pods/exec"),
        ([rule("*")], ["has(object.spec.a)"], "CREATE of configmaps"),
        (
            [rule("pods")],
            ["authorizer.path('/').check('get').allowed()", f"{LABELS}.a == 'b'"],
            "c1",
        ),
        ([rule("pods")], [f"has({LABELS}) && 'a' in {LABELS}", f"{LABELS}.a == 'b'"], None),
        ([rule("pods")], ["object.kind != 'namespaceObject'"], None),
        ([rule("pods")], ["url(object.metadata.name).getHost() == 'a'"], None),
        ([rule("pods")], ["object.spec.containers.all(c, c.imagePullPolicy == 'Always')"], None),
        ([rule("pods")], ["[object, oldObject].all(o, !has(o.kind) || o.kind == 'Pod')"], None),
        ([rule("pods")], ["[object, oldObject].all(o, o.?kind.orValue('Pod') == 'Pod')"], None),
        ([rule("secrets")], ["object.type != 'Opaque'"], None),
        ([rule("widgets", groups=["a.b"])], ["object.spec.size > 1"], None),
        ([rule("pods/*", operations=["*"])], ["request.name != 'a'"], None),
        (EVERYTHING, ["object.?metadata.?labels.?a.orValue('') != 'b'"], None),
    ],
)
def test_broken_condition(rules, expressions, words):
    found = of_rule("broken-condition", stdin=[configuration(conditional(rules, *expressions))])
    assert [words in each["message"] for each in found] == [True] * bool(words)


def test_a_label_that_the_object_selector_requires_needs_no_guard():
    hook = conditional([rule("pods")], f"{LABELS}.a == 'b'")
    hook["objectSelector"] = selector(term("a", "Exists"))
    assert of_rule("broken-condition", stdin=[configuration(hook)]) == []


@pytest.mark.parametrize(("scope", "count"), [("Cluster", 1), ("Namespaced", 0), (None, 1)])
def test_unguarded_namespace_keeps_its_id_and_reads_the_scope_from_a_crd(scope, count):
    spec = {"group": "a.b", "scope": scope, "names": {"kind": "Widget", "plural": "widgets"}}
    crd = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.a.b", spec=spec)
    hook = conditional([rule("widgets", groups=["a.b"])], "request.namespace != 'a'")
    objects = [configuration(hook), *[crd] * bool(scope)]
    assert len(of_rule("unguarded-namespace", stdin=objects)) == count
    assert of_rule("broken-condition", stdin=objects) == []


@pytest.mark.parametrize(
    ("rule_id", "rules", "sparing"),
    [
        ("node-leases", LEASES, "!('system:nodes' in request.userInfo.groups)"),
        ("node-leases", EVERYTHING, "request.resource.resource != 'leases'"),
        ("long-timeout", LEASES, "object.kind != 'Lease'"),
        ("kube-system", EVERYTHING, "request.?namespace.orValue('') != 'kube-system'"),
        ("cluster-scoped", EVERYTHING, "has(request.namespace)"),
        ("backend-dependency", [rule("secrets")], "request.namespace != 'guard'"),
    ],
)
def test_other_rules_respect_conditions(rule_id, rules, sparing):
    def messages(expression):
        objects = [configuration(conditional(rules, expression))]
        return [found["message"] for found in of_rule(rule_id, stdin=objects)]

    assert messages(sparing) == []
    [certain] = messages("true")
    [unsure] = messages("authorizer.path('/').check('get').allowed()")
    assert "cannot tell" in unsure and "cannot tell" not in certain


def test_a_dependency_is_found_among_any_number_of_secrets():
    assert len(of_rule("backend-dependency", CASES / "check/seventeen-secrets.yaml")) == 1


def only(namespace):
    return {"namespaceSelector": {"matchLabels": {NAME_LABEL: namespace}}}


@pytest.mark.parametrize(
    ("rule_id", "advice", "harmless", "switched_off"),
    [
        ("cluster-scoped", "Namespaced", {"rules": [rule("*")]}, {"rules": [rule("nodes")]}),
        (
            "cluster-scoped",
            "Namespaced",
            {"rules": [rule("nodes", "pods")]},
            {"rules": [rule("*", scope="Cluster")]},
        ),
        ("kube-system", "Exclude", {}, only("kube-system")),
        ("node-leases", "Exclude", {"rules": LEASES}, {"rules": LEASES} | only("kube-node-lease")),
        ("self-deadlock", "Exclude", {}, only("guard")),
        (
            "backend-dependency",
            "selfExclusion",
            {"rules": LEASES},
            {"rules": LEASES} | only("guard"),
        ),
    ],
)
def test_no_remedy_switches_off_what_a_webhook_is_for(rule_id, advice, harmless, switched_off):
    for fields, is_given in ((harmless, True), (switched_off, False)):
        [found] = of_rule(rule_id, stdin=[configuration(webhook(**fields))])
        assert (advice in found["tags"]["remedy"]) == is_given


def install(name, *expressions, **fields):
    hook = conditional([rule("pods")], *expressions, namespace=name, **fields)
    return [configuration(hook, name=name), *backend(name)]


@pytest.mark.parametrize(
    ("expression", "start"),
    [
        ("request.namespace != 'a'", "is in a cycle"),
        ("request.namespace != 'b'", None),
        ("has(object.metadata.annotations)", None),
        ("has(object.status.phase)", "may be in a cycle"),
    ],
)
def test_a_cycle_needs_conditions_that_let_it_close(expression, start):
    found = of_rule("mutual-deadlock", stdin=install("a", expression) + install("b"))
    assert [start in each["message"] for each in found] == [True] * bool(start)


def test_a_cycle_is_told_in_the_same_words_in_any_order():
    messages = {
        found["message"]
        for order in itertools.permutations("abc")
        for found in of_rule("mutual-deadlock", stdin=[o for name in order for o in install(name)])
    }
    assert len(messages) == 1


@pytest.mark.parametrize("cyclic", ["dev", "prod"])
def test_each_environment_has_its_own_cycles(cyclic, tmp_path):
    """In the other environments only one of the two blocks the other, and not the same one."""
    blockers = {"dev": "a", "prod": "a", "stage": "b", cyclic: "ab"}
    for environment, names in blockers.items():
        objects = [o for n in "ab" for o in install(n, **({} if n in names else only("none")))]
        (tmp_path / environment).mkdir()
        (tmp_path / environment / "all.yaml").write_text(dump(objects))
    [found] = of_rule("mutual-deadlock", tmp_path)
    assert found["file"]["path"].endswith(f"{cyclic}/all.yaml")
    assert "more backends" not in found["message"]


def test_installs_in_folders_of_their_own_still_meet(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "all.yaml").write_text(dump(install(name)))
    assert len(of_rule("mutual-deadlock", tmp_path)) == 1
