"""`check --build`, with the real Kustomize and Helm."""

import json
import os
import pty
import re
import shutil
import subprocess

import pytest

from ..checks.helpers import DEADLOCKED, write
from ..support import (
    CASES,
    COMMAND,
    NAME_LABEL,
    backend,
    configuration,
    resource,
    selector,
    term,
    webhook,
)
from .tools import call, search_path


def built(folder, *arguments):
    done = call("fix-webhooks", "check", "--build", "--format=json", *arguments, ".", cwd=folder)
    assert done.stdout, done.stderr
    serious = [r for r in json.loads(done.stdout) if r["severity"] != "info"]
    return done, sorted((r["file"]["path"], r["tags"]["rule"]) for r in serious)


@pytest.fixture
def environments(tmp_path):
    spared = selector(term(NAME_LABEL, "NotIn", "guard"))
    patch = configuration({"name": "hook.example.com", "namespaceSelector": spared})
    files = {
        "base/all.yaml": DEADLOCKED,
        "base/kustomization.yaml": "resources: [all.yaml]\n",
        "spare/patch.yaml": [patch],
        "spare/kustomization.yaml": "kind: Component\npatches: [{path: patch.yaml}]\n",
        "prod/kustomization.yaml": "resources: [../base]\ncomponents: [../spare]\n",
        "staging/kustomization.yaml": "resources: [../base]\n",
        ".fix-webhooks.yaml": settings("kube-system"),
    }
    return write(tmp_path, files)


def settings(*ignored):
    spec = {"ignoreRules": list(ignored)}
    return [resource("fix-webhooks.fn/v1alpha1", "FixWebhooks", "settings", spec=spec)]


def test_each_outermost_result_is_judged_by_itself(environments):
    done, found = built(environments)
    assert found == [("staging/kustomization.yaml", "self-deadlock")]
    assert done.stderr.count(b"\n") == 1 and b"saw 2 webhooks in 2 builds" in done.stderr


def test_a_build_that_fails_does_not_stop_the_rest(environments):
    files = {"a/kustomization.yaml": "resources: [gone.yaml]\n", "b/kustomization.yaml": "{% x %}"}
    done, found = built(write(environments, files))
    assert {*found} == {
        ("a/kustomization.yaml", "unreadable"),
        ("b/kustomization.yaml", "unreadable"),
        ("staging/kustomization.yaml", "self-deadlock"),
    }
    assert b"gone.yaml" in done.stdout
    assert built(environments, "--exclude=[ab]", "--exclude=staging")[0].returncode == 0


def test_what_no_build_lists_is_still_judged(environments):
    cycle = {"x/kustomization.yaml": "resources: [../x, all.yaml]\n", "x/all.yaml": DEADLOCKED}
    write(environments, {"loose/all.yaml": DEADLOCKED} | cycle)
    files = [file for file, rule in built(environments)[1] if rule == "self-deadlock"]
    assert files == ["loose/all.yaml", "staging/kustomization.yaml", "x/all.yaml"]


def test_a_folders_own_settings_apply_to_its_build(environments):
    write(environments, {"staging/.fix-webhooks.yaml": settings("self-deadlock")})
    assert built(environments)[1] == [("staging/kustomization.yaml", "kube-system")]


def test_releases_are_reported_once_across_builds(tmp_path):
    for name in "ab":
        release = resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", name)
        write(tmp_path / name, {"r.yaml": [release], "kustomization.yaml": "resources: [r.yaml]"})
    done, found = built(tmp_path)
    assert found == [("a/kustomization.yaml", "not-rendered")]
    assert b"one of 2 HelmReleases" in done.stdout


def test_a_chart_gives_its_own_findings_and_its_duplicates(tmp_path):
    folder = shutil.copytree(CASES / "check/unrendered", tmp_path / "app")
    assert [rule for _, rule in built(folder)[1]] == ["kube-system", "self-deadlock"]
    templates = folder / "charts/guard/templates"
    (templates / "again.yaml").write_text((templates / "all.yaml").read_text().split("---")[-1])
    assert [rule for _, rule in built(folder)[1]] == ["duplicate", "kube-system", "self-deadlock"]


def test_a_build_that_needs_a_flag_warns_until_it_gets_it(environments):
    write(environments, {"staging/kustomization.yaml": "resources: [../base/all.yaml]\n"})
    done, found = built(environments)
    assert (done.returncode, found) == (0, [("staging/kustomization.yaml", "unreadable")])
    [flags] = re.findall(r"End the command with (.*)\.", done.stdout.decode())
    done = call("fix-webhooks", "check", "--build", ".", *flags.split(), cwd=environments)
    assert b"error [self-deadlock] staging/" in done.stdout


@pytest.mark.parametrize(("label", "exit_code"), [("spared", 0), ("other", 1)])
def test_another_build_may_label_the_namespace(label, exit_code, tmp_path):
    hook = webhook(namespaceSelector=selector(term("spared", "DoesNotExist")))
    namespace = resource("v1", "Namespace", "guard")
    namespace["metadata"]["labels"] = {label: "true"}
    for name, objects in (("a", [*backend(), configuration(hook)]), ("b", [namespace])):
        write(tmp_path / name, {"r.yaml": objects, "kustomization.yaml": "resources: [r.yaml]"})
    done, found = built(tmp_path)
    assert (done.returncode, ("a/kustomization.yaml", "self-deadlock") in found) == (
        exit_code,
        True,
    )


def test_progress_shows_on_a_terminal(environments):
    screen, terminal = pty.openpty()
    command, env = [COMMAND, "check", "--build", environments], {"PATH": search_path()}
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, stderr=terminal, check=False)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"built 2 of 2 kustomizations" in shown.read(4096)


def test_without_kustomize_there_is_one_error(environments):
    done = call(COMMAND, "check", "--build", environments, env={"PATH": str(environments)})
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
