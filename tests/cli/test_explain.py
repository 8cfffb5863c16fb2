"""`explain`: its width, its JSON and --request."""

import json

import pytest

from ..support import (
    NAME_LABEL,
    backend,
    command,
    configuration,
    output,
    resource,
    rule,
    selector,
    term,
    webhook,
)

WEB = resource("v1", "Namespace", "web")
WEB["metadata"]["labels"] = {"inject": "yes"}
HOOKS = {
    "pods": {},
    "not-web": {"namespaceSelector": selector(term(NAME_LABEL, "NotIn", "web"))},
    "opt-in": {"namespaceSelector": {"matchLabels": {"inject": "yes"}}},
    "labelled": {"objectSelector": selector(term("a", "Exists"))},
    "apps": {"rules": [rule("deployments", "deployments/scale", groups=["apps"])]},
    "exec": {"rules": [rule("pods/exec", operations=["CONNECT"])]},
    "widgets": {"rules": [rule("widgets", groups=["x.io"], apiVersions=["v1alpha1"])]},
    "outer": {
        "rules": [rule("nodes", "namespaces")],
        "namespaceSelector": selector(term(NAME_LABEL, "NotIn", "web")),
    },
}
OBJECTS = [WEB, *backend(), configuration(*(webhook(f"{n}.a.io", **f) for n, f in HOOKS.items()))]


def answers(request, objects=OBJECTS):
    """The webhooks that are shown, with a ? where it cannot tell."""
    shown = json.loads(output("explain", "--format=json", f"--request={request}", stdin=objects))
    rows = [row for obj in shown for row in obj["webhooks"]]
    assert all(
        bool(r["request"]["reason"]) == (r["request"]["answer"] != "intercepts") for r in rows
    )
    return " ".join(r["name"].partition(".")[0] + "?" * bool(r["request"]["reason"]) for r in rows)


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("CREATE pods web", "pods opt-in labelled?"),
        ("create  Pod web", "pods opt-in labelled?"),
        ("CREATE pods unseen", "pods not-web opt-in? labelled?"),
        ("CREATE pods", "pods not-web? opt-in? labelled?"),
        ("DELETE pods web", ""),
        ("CREATE deployments web", "apps"),
        ("CREATE deployments.apps/scale web", "apps"),
        ("CREATE deployments/scale.apps web", "apps"),
        ("CONNECT pods/exec web", "exec"),
        ("CREATE widgets web", "widgets"),
        ("CREATE widgets.other.io web", ""),
        ("CREATE nodes web", "outer"),
        ("CREATE namespaces web", ""),
        ("CREATE namespaces new", "outer"),
    ],
)
def test_request(request_, expected):
    assert answers(request_) == expected


@pytest.mark.parametrize(
    ("expression", "request_", "expected"),
    [
        ("request.namespace == 'web'", "CREATE pods web", "hook"),
        ("request.namespace == 'web'", "CREATE pods other", ""),
        ("request.namespace == 'web'", "CREATE pods", "hook?"),
        ("request.userInfo.username != 'a'", "CREATE pods web", "hook?"),
        ("object.spec.hostNetwork", "CREATE pods web", "hook?"),
    ],
)
def test_request_and_match_conditions(expression, request_, expected):
    hook = webhook(matchConditions=[{"name": "a", "expression": expression}])
    assert answers(request_, [configuration(hook)]) == expected


def test_own_pods_says_why_it_cannot_tell():
    hook = webhook(objectSelector=selector(term("a", "DoesNotExist")))
    [obj] = json.loads(output("explain", "--format=json", stdin=[configuration(hook)]))
    assert obj["webhooks"][0]["ownPods"].startswith("cannot tell about CREATE of pods: ")


def test_rules_written_at_run_time_may_match():
    assert answers("CREATE pods web", [configuration(webhook(rules=[]))]) == "hook?"


@pytest.mark.parametrize("request_", ["", "pods", "GET pods", "CREATE pdos web", "CREATE a b c"])
def test_a_request_that_is_not_understood_is_refused(request_):
    done = command("explain", f"--request={request_}", stdin=OBJECTS)
    assert (done.exit_code, done.stdout) == (2, b"")


@pytest.mark.parametrize("columns", [40, 80, 120])
def test_the_table_fits(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    objects = [*OBJECTS, configuration(webhook("x" * 60 + ".example" * 9), name="y" * 130)]
    for stdin in (OBJECTS, objects):
        assert max(map(len, output("explain", stdin=stdin).decode().splitlines())) <= columns


def test_json_has_what_the_table_has():
    [obj] = json.loads(output("explain", "--format=json", stdin=OBJECTS))
    row = obj["webhooks"][0]
    assert (obj["name"], len(obj["webhooks"])) == ("guard", len(HOOKS))
    assert (row["backend"], row["onFailure"], row["request"]) == ("guard/guard", "Fail", None)
    assert row["ownPods"].startswith("BLOCKED") and "excluded namespace guard" in row["fix"][0]
