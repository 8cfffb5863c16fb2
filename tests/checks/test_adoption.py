"""Turning rules off, and the formats for CI."""

import json

import pytest

from ..support import command, configuration, dump, findings, resource, webhook
from .helpers import DEADLOCKED, of_rule, write


@pytest.mark.parametrize(
    ("entry", "is_ignored"),
    [
        ("self-deadlock", True),
        ("self-deadlock:ValidatingWebhookConfiguration/gu*", True),
        ("self-deadlock:validatingwebhookconfiguration/guard", True),
        ("self-deadlock:*/guard", True),
        ("self-deadlock:ValidatingWebhookConfiguration/gu", False),
        ("self-deadlock:MutatingWebhookConfiguration/*", False),
        ("kube-system", False),
        ("fail-open-self", False),
    ],
)
def test_ignore_rules_in_check_and_under_the_setting_check(entry, is_ignored):
    for arguments in (["check"], ["--set=check=true", "--set=selfExclusion=never"]):
        done = command(*arguments, f"--set=ignoreRules={entry}", stdin=DEADLOCKED)
        assert done.exit_code == (0 if is_ignored else 1)


@pytest.mark.parametrize(
    ("entry", "hint"),
    [
        ("self-dedlock", "did you mean self-deadlock?"),
        ("zzz", "known are applied-too-early"),
        ("self-deadlock:guard", "ID:Kind/NAME"),
    ],
)
def test_a_wrong_entry_gets_a_hint(entry, hint):
    done = command("check", f"--set=ignoreRules={entry}", stdin=DEADLOCKED)
    assert (done.exit_code, done.stdout) == (2, b"")
    assert hint in done.stderr


def test_a_retired_id_in_an_annotation_is_no_finding():
    config = configuration(annotations={"fix-webhooks.fn/ignore": "fail-open-self"})
    assert findings(stdin=[config]) == []


def test_ignoring_one_release_leaves_the_others():
    releases = [resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", name) for name in "abc"]
    [finding] = findings("--set=ignoreRules=not-rendered:HelmRelease/a", stdin=releases)
    assert (finding["resourceRef"]["name"], "one of 2" in finding["message"]) == ("b", True)


def test_github_annotations_stay_one_command_each(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = configuration(webhook("a%\n::error::b", failurePolicy="Ignore"))
    write(tmp_path, {"a,b:c.yaml": [config]})
    *commands, closing = command("check", "--format=github", ".").stdout.decode().splitlines()
    assert len(commands) == len(findings("."))
    [line] = (f["tags"]["line"] for f in of_rule("invalid", "."))
    assert commands[0].startswith(f"::error file=a%2Cb%3Ac.yaml,line={line},title=invalid::")
    assert "a%25" in commands[0]
    assert closing.endswith("saw 1 webhook in 1 file")


@pytest.mark.parametrize("home", ["guard", "charts/guard", "."])
def test_a_pipe_points_at_the_charts_template(home, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {f"{home}/templates/hook.yaml": ""}))
    stdin = f"---\n# Source: guard/templates/hook.yaml\n{dump(DEADLOCKED[-1:])}"
    expected = f"{home}/templates/hook.yaml".removeprefix("./")
    [run] = json.loads(command("check", "--format=sarif", stdin=stdin).stdout)["runs"]
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert {place["artifactLocation"]["uri"] for place in places} == {expected}
    assert f"file={expected},".encode() in command("check", "--format=github", stdin=stdin).stdout
