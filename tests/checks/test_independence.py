"""A finding depends on its own install, and on nothing else."""

import random
from dataclasses import replace

import pytest

from fix_webhooks import api
from fix_webhooks.checks.rule import all_rules

from ..support import (
    CASES,
    NAME_LABEL,
    backend,
    command,
    configuration,
    dump,
    findings,
    load,
    resource,
    rule,
    selector,
    term,
    webhook,
)
from .helpers import DEADLOCKED, INJECTED, of_rule, severities, write

TWO_PRODUCTS = CASES / "merge/two-products.yaml"


def test_each_environment_has_its_own_cure():
    found = of_rule("self-deadlock", CASES / "check/two-environments")
    cured = {f["file"]["path"].split("/")[-2]: f["tags"]["cured"] for f in found}
    assert cured == {"prod": "true", "staging": "false"}


def test_two_files_are_judged_as_one_stream():
    folder = CASES / "check/two-files"
    stream = "---\n".join(path.read_text() for path in folder.iterdir())
    [in_files], [piped] = (
        of_rule("service-mismatch", folder),
        of_rule("service-mismatch", stdin=stream),
    )
    assert in_files["message"] == piped["message"]


def test_cluster_admin_may_fill_a_ca():
    objects = load((CASES / "check/cluster-admin.yaml").read_text())
    assert not of_rule("missing-ca", stdin=objects)
    assert of_rule("missing-ca", stdin=[o for o in objects if o["kind"] != "ClusterRoleBinding"])


def test_a_templated_service_is_unreadable():
    path = CASES / "input/templated-service.yaml"
    assert severities("unreadable", path) == ["error"]
    for arguments in (["check"], ["explain"], ["drift", "--for=flux"]):
        assert command(*arguments, path).exit_code == 1


def test_two_products_collide_in_one_file_and_across_folders(tmp_path):
    *first, second = load(TWO_PRODUCTS.read_text())
    for path in (TWO_PRODUCTS, write(tmp_path, {"a/a.yaml": first, "b/b.yaml": [second]})):
        [finding] = of_rule("name-collision", path)
        assert (finding["tags"]["remedy"], finding["tags"]["cured"]) == (
            "Rename one of them.",
            "false",
        )
    assert not of_rule("name-collision", write(tmp_path, {"b/b.yaml": first}))


@pytest.mark.parametrize("broken", ["duplicate", "kube-system", "unreadable"])
def test_a_rule_that_fails_does_not_stop_the_others(broken, monkeypatch):
    def fail(survey):
        raise ValueError("a value of a Secret")

    data = dump(DEADLOCKED).encode()
    before = {finding.rule.id for finding in api.check(data)}
    rules = [replace(r, find=fail) if r.id == broken else r for r in all_rules()]
    monkeypatch.setattr("fix_webhooks.api.checking.all_rules", lambda: rules)
    found = api.check(data)
    assert {finding.rule.id for finding in found} == before - {broken} | {"unreadable"}
    [failure] = [finding for finding in found if finding.rule.id == "unreadable"]
    assert failure.severity == "error"
    assert failure.result.text == f"the rule {broken} could not finish: ValueError"


def random_install(pick):
    """All use the same names, and differ in all that a rule looks at."""
    namespace = pick(["guard", "guard", "other"])
    objects = backend(namespace, pick([{}, {"skip": "true"}]), replicas=pick([1, 2]))
    objects.append(resource("v1", "Namespace", "guard"))
    objects[-1]["metadata"]["labels"] = pick([{}, {"skip": "true"}])
    objects += pick([[], [resource("example.com/v1", "Widget", "first", "guard")]])
    selectors = [
        selector(),
        selector(term("skip", "DoesNotExist")),
        selector(term("skip", "Exists"), term("skip", "DoesNotExist")),
    ]
    own = [selector(term(NAME_LABEL, operator, "guard")) for operator in ("In", "NotIn")]
    rules = [rule("pods"), rule("secrets"), rule("*", groups=["*"]), rule("widgets", groups=["*"])]
    for name in ("a", "b"):
        hooks = [
            webhook(
                f"{name}{index}.example.com",
                rules=[pick(rules)],
                failurePolicy=pick(["Fail", "Fail", "Ignore"]),
                timeoutSeconds=pick([2, 10, 10, 25, 25, 31]),
                namespaceSelector=pick(selectors + own),
                objectSelector=pick(selectors[:1] + selectors),
            )
            for index in range(pick([1, 2]))
        ]
        annotations = pick([{}, INJECTED])
        objects.append(configuration(*hooks, name=name, annotations=annotations))
        hook = {"helm.sh/hook": pick(["post-install", "pre-upgrade"])}
        objects += pick(
            [[], [], [configuration(*hooks, name=name, annotations=annotations | hook)]]
        )
    return objects


def essence(found):
    return sorted(map(_essence, found))


def _essence(finding):
    tags, name, text = finding["tags"], finding["resourceRef"]["name"], finding["message"]
    if tags["rule"] == "duplicate":  # its message names places
        text = ""
    return tags["rule"], finding["severity"], name, tags["cured"], text


@pytest.mark.parametrize("seed", range(40))
def test_findings_do_not_depend_on_layout_order_or_a_namesake(seed, tmp_path):
    chance = random.Random(seed)
    objects = random_install(chance.choice)
    expected = essence(findings(stdin=objects))
    assert expected

    chance.shuffle(objects)
    assert essence(findings(stdin=objects)) == expected

    files = {}
    for obj in objects:
        files.setdefault(f"{chance.randrange(4)}.yaml", []).append(obj)
    if chance.random() < 0.5:
        files["kustomization.yaml"] = f"resources: [{', '.join(files)}]"
    own = write(tmp_path / "m", files)
    assert essence(findings(own)) == expected

    write(tmp_path / chance.choice("az"), {"all.yaml": random_install(chance.choice)})
    assert (
        essence(f for f in findings(tmp_path) if f["file"]["path"].startswith(f"{own}/"))
        == expected
    )
