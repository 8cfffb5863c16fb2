"""`check` and `explain` on folders as they are found in repositories."""

import os

import pytest

from ..support import (
    CASES,
    backend,
    command,
    configuration,
    dump,
    findings,
    resource,
    selector,
    term,
    webhook,
)
from .helpers import DEADLOCKED, INJECTED, of_rule, severities, write

CUT_SHORT = CASES / "input/cut-short.yaml"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda files: write(tmp_path, files)


def files_of(rule_id, *arguments):
    return [finding["file"]["path"] for finding in of_rule(rule_id, *arguments)]


def test_a_stray_template_does_not_hide_the_deadlock():
    folder = CASES / "check/stray-template"
    assert severities("self-deadlock", folder) == ["error"]
    assert severities("unreadable", folder) == ["warning"]
    explained = command("explain", folder)
    assert (explained.exit_code, b"BLOCKED" in explained.stdout) == (0, True)
    assert "pool.yaml:2" in explained.stderr
    assert command(folder).exit_code == 1
    for name in ("check", "explain"):
        named = command(name, folder, folder / "ansible/pool.yaml")
        assert (named.exit_code, named.stdout) == (1, b"")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"a": [1, 2'),
        ("a.yaml", "just words"),
        ("a.yaml", "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems: []\n"),
        ("x/kustomization.yaml", "resources: no list\n"),
    ],
)
def test_each_kind_of_unreadable_file_is_a_warning(repository, name, text):
    repository({name: text, "guard.yaml": DEADLOCKED})
    assert (files_of("unreadable", "."), severities("unreadable", ".")) == ([name], ["warning"])
    assert files_of("self-deadlock", ".") == ["guard.yaml"]


def test_a_broken_link_and_a_named_pipe_are_warnings(repository):
    repository({"guard.yaml": DEADLOCKED})
    os.symlink("gone", "link.yaml")
    os.mkfifo("pipe.yaml")
    assert files_of("unreadable", ".") == ["link.yaml", "pipe.yaml"]


@pytest.mark.parametrize(
    "odd",
    [
        resource("rbac.authorization.k8s.io/v1", "ClusterRole", "a", rules="${RULES}"),
        resource("apps/v1", "Deployment", "a", "guard", spec={"template": "${TEMPLATE}"}),
    ],
    ids=["role", "workload"],
)
def test_a_malformed_bystander_is_a_warning_and_hides_nothing(repository, odd):
    repository({"odd.yaml": [odd], "guard.yaml": [*backend(), configuration(webhook())]})
    assert (files_of("unreadable", "."), severities("unreadable", ".")) == (
        ["odd.yaml"],
        ["warning"],
    )
    assert files_of("self-deadlock", ".") == files_of("missing-ca", ".") == ["guard.yaml"]


def test_a_generators_data_need_not_parse(repository):
    generator = "configMapGenerator: [{name: a, files: [alerts.yaml]}]\n"
    repository({"kustomization.yaml": generator, "alerts.yaml": "{{ range . }}\n"})
    assert findings(".") == []


def test_unlisted_patches_give_no_finding(repository):
    assert findings(CASES / "check/unlisted-patches") == []
    conversion = {"conversion": {"strategy": "Webhook", "webhook": {"clientConfig": {}}}}
    crd = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "a.b.c", spec=conversion)
    patch = configuration({"name": "a.example.com", "failurePolicy": "Fail"})
    repository({"kustomization.yaml": "resources: []", "p/a.yaml": [crd], "p/b.yaml": [patch]})
    assert findings(".") == []


def test_an_empty_file_is_fine_and_an_empty_pipe_is_not(repository):
    repository({"a/empty.yaml": "", "a/comment.yaml": "# nothing\n"})
    for path, files in (("a", "2 files"), ("a/empty.yaml", "1 file")):
        done = command("check", path)
        assert done.exit_code == 0
        assert done.stdout.decode().endswith(f"saw 0 webhooks in {files}\n")
    read, written = os.pipe()
    os.close(written)
    for arguments in ([], ["-"], [f"/dev/fd/{read}"]):
        assert "no manifests" in command("check", *arguments).stderr
    os.close(read)


@pytest.mark.parametrize("path", ["charts", "charts/guard", "charts/guard/templates"])
def test_chart_sources_are_called_that(repository, path):
    repository(
        {"charts/guard/Chart.yaml": "name: guard", "charts/guard/templates/a.yaml": "{{ . }}"}
    )
    [finding] = findings(path)
    assert "sources of a Helm chart" in finding["message"]
    assert "helm template charts/guard " in finding["tags"]["remedy"]
    assert "sources of a Helm chart" in command("explain", path).stderr
    assert "sources of Helm charts" in command("charts").stderr


def test_a_chart_that_a_kustomization_inflates_is_reported_once():
    [finding] = findings(CASES / "check/unrendered")
    assert finding["tags"]["rule"] == "not-rendered"
    assert "check --build" in finding["tags"]["remedy"]


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("vendor", ["apps/a/test/x.yaml"]),
        ("vendor/", ["apps/a/test/x.yaml"]),
        ("**/vendor/**", ["apps/a/test/x.yaml"]),
        ("./vendor", ["apps/a/test/x.yaml", "apps/vendor/y.yaml"]),
        ("apps/*/test", ["apps/vendor/y.yaml", "vendor/z.yaml"]),
        ("[xy].yaml", ["vendor/z.yaml"]),
        ("vend", ["apps/a/test/x.yaml", "apps/vendor/y.yaml", "vendor/z.yaml"]),
        ("*", []),
    ],
)
def test_exclude(repository, glob, left):
    files = ["apps/a/test/x.yaml", "apps/vendor/y.yaml", "vendor/z.yaml"]
    repository(dict.fromkeys(files, DEADLOCKED))
    for paths in (["."], ["apps", "vendor"], files):
        assert files_of("self-deadlock", *paths, "--exclude", glob) == left


def test_exclude_ignores_the_folders_above_the_one_named(repository):
    folder = repository({"vendor/repo/a.yaml": DEADLOCKED}) / "vendor/repo"
    os.chdir(folder)
    assert of_rule("self-deadlock", folder, "--exclude=vendor")


@pytest.mark.parametrize(
    ("patch", "severity"),
    [
        (configuration({"name": "hook.example.com", "failurePolicy": "Ignore"}), "warning"),
        (configuration({"name": "other.example.com", "failurePolicy": "Ignore"}), "error"),
        (resource("apps/v1", "Deployment", "guard", spec={"replicas": 3}), "error"),
    ],
)
def test_a_deadlock_is_in_doubt_only_if_a_patch_may_mend_it(repository, patch, severity):
    overlay = "resources: [../base]\npatches: [{path: patch.yaml}]\n"
    repository({"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": DEADLOCKED})
    repository({"prod/kustomization.yaml": overlay, "prod/patch.yaml": [patch]})
    [finding] = of_rule("self-deadlock", ".")
    assert finding["severity"] == severity
    assert ("--build" in finding["message"]) == (severity == "warning")


def test_a_deadlock_is_in_doubt_if_a_patch_labels_its_namespace(repository):
    hook = webhook(namespaceSelector=selector(term("spared", "DoesNotExist")))
    plain, patch = (resource("v1", "Namespace", "guard") for _ in range(2))
    repository({"a.yaml": [plain, *backend(), configuration(hook)]})
    repository({"kustomization.yaml": "resources: [a.yaml]\npatches: [{path: patch.yaml}]\n"})
    for label, severity in (("other", "error"), ("spared", "warning")):
        patch["metadata"]["labels"] = {label: "true"}
        repository({"patch.yaml": [patch]})
        assert severities("self-deadlock", ".") == [severity]


def test_what_kustomize_or_flux_fills_in_is_no_error(repository):
    hook = webhook(ca="${CA_BUNDLE}", failurePolicy="Ignore")
    del hook["clientConfig"]["service"]["namespace"]
    objects = [configuration(hook, annotations=INJECTED)]
    repository({"kustomization.yaml": "namespace: a\nresources: [a.yaml]", "a.yaml": objects})
    assert severities("invalid", ".") == ["warning", "warning"]
    assert command("check", ".").exit_code == 0
    assert severities("invalid", stdin=objects) == ["error", "error"]


def test_samples_and_releases_side_by_side_are_one_warning(repository):
    repository({"deploy/v1.yaml": DEADLOCKED, "deploy/v2.yaml": DEADLOCKED})
    assert severities("duplicate", ".") == ["warning"]
    repository({"deploy/kustomization.yaml": "resources: [v1.yaml, v2.yaml]"})
    assert severities("duplicate", ".") == ["error"] * 3


def test_copies_of_a_configuration_in_two_files_are_an_error(repository):
    repository({"a.yaml": DEADLOCKED, "b.yaml": DEADLOCKED[-1:]})
    assert severities("duplicate", ".") == ["error"]


@pytest.mark.parametrize("arguments", [["check"], ["explain"], ["drift", "--for=flux"]])
def test_cut_input_is_refused_as_the_fix_refuses_it(arguments):
    for paths, stdin in (([CUT_SHORT], ""), ([], CUT_SHORT.read_bytes())):
        done = command(*arguments, *paths, stdin=stdin)
        assert "cut short" in done.stderr
        assert done == command(*paths, stdin=stdin)


def test_a_webhook_that_cannot_be_judged_fails_a_folder_but_does_not_stop_it(repository):
    templated = (CASES / "input/templated-service.yaml").read_text()
    repository(
        {"a/a.yaml": CUT_SHORT.read_text(), "b/b.yaml": templated, "c/c.yaml": dump(DEADLOCKED)}
    )
    assert severities("unreadable", ".") == ["error", "error"]
    assert files_of("self-deadlock", ".") == ["c/c.yaml"]
    explained = command("explain", ".")
    assert (explained.exit_code, b"c/c.yaml" in explained.stdout) == (1, True)
    assert "a/a.yaml" in explained.stderr and "b/b.yaml" in explained.stderr
