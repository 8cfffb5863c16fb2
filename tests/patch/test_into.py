"""`patch --into`, and what a patch cannot do."""

import json

import pytest

from ..support import (
    EXAMPLES,
    backend,
    command,
    configuration,
    dump,
    load,
    output,
    resource,
    rule,
    webhook,
)

INSTALL = [*backend(), configuration(webhook())]
OWN = {"path": "own.yaml"}
RELEASE = resource(
    "helm.toolkit.fluxcd.io/v2",
    "HelmRelease",
    "a",
    spec={"postRenderers": [{"kustomize": {"patches": [OWN]}}]},
)
SYNC = resource("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "a", spec={"interval": "1m"})


@pytest.fixture
def file(tmp_path):
    (tmp_path / "own.yaml").write_text(dump([resource("v1", "ConfigMap", "a")]))
    return tmp_path / "kustomization.yaml"


def into(file, stdin, host="kustomize"):
    return command("patch", "--for", host, "--into", file, stdin=stdin)


@pytest.mark.parametrize("write", [dump, lambda o: json.dumps(o[0])], ids=["yaml", "json"])
@pytest.mark.parametrize(
    ("host", "home"),
    [("kustomize", {"resources": ["a.yaml"], "patches": [OWN]}), ("flux", RELEASE), ("flux", SYNC)],
)
def test_it_replaces_its_own_patches_and_no_others(host, home, write, file):
    file.write_text(write([home]))
    assert into(file, INSTALL, host).exit_code == 0
    once = file.read_text()
    assert once.count("Written by") == 1
    into(file, INSTALL, host)
    assert file.read_text() == once

    into(file, [configuration(webhook("new.example.com"))], host)
    assert "new.example.com" in file.read_text() and "hook.example.com" not in file.read_text()
    into(file, [configuration(webhook(failurePolicy="Ignore"))], host)
    assert load(file.read_text()) == [home]


def test_another_charts_patch_stays(file):
    file.write_text("# mine\nresources: [a.yaml]\n")
    into(file, INSTALL)
    assert "kept the patch for" in into(file, [configuration(webhook(), name="other")]).stderr
    assert [p["target"]["name"] for p in load(file.read_text())[0]["patches"]] == ["guard", "other"]
    assert file.read_text().startswith("# mine\nresources: [a.yaml]\n")


def test_input_that_has_its_patches_does_not_delete_them(file):
    file.write_text("resources: [a.yaml]\n")
    into(file, INSTALL)
    written = file.read_text()
    assert "already has the fix" in into(file, output(stdin=INSTALL)).stderr
    assert file.read_text() == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("namespace: prod\n", "moves it to prod"),
        ("namePrefix: gu\n", "before this kustomization renames"),
        ("resources: [a]\nresources: [b]\n", "written twice"),
        (dump([resource("v1", "ConfigMap", "a")]), "one kustomization, not 0"),
    ],
)
def test_a_file_in_which_the_patches_would_be_wrong_is_refused(text, cause, file):
    file.write_text(text)
    done = into(file, INSTALL)
    assert done.exit_code and cause in done.stderr
    assert file.read_text() == text


def test_duplicates_are_an_error_except_for_helms_hooks():
    sensor = EXAMPLES / "transformer-files/rendered/sensor.yaml"
    assert "fix-webhooks build" in command("patch", "--for=kustomize", sensor).stderr
    [printed] = load(output("patch", "--for=flux", sensor))
    [patch] = printed["spec"]["postRenderers"][0]["kustomize"]["patches"]
    assert patch["target"]["annotationSelector"] == "!helm.sh/hook"
    assert command("patch", "--for=flux", stdin=INSTALL * 2).exit_code == 1


def test_certificates_need_another_route():
    done = command("patch", "--for=flux", "--set=certificates=cert-manager", stdin=INSTALL)
    assert (done.exit_code, done.stdout) == (2, b"")
    assert "fix-webhooks build" in done.stderr


def test_a_condition_is_not_written_for_names_that_will_change(file):
    file.write_text("namePrefix: prod-\n")
    manifests = [*backend(), configuration(webhook(rules=[rule("*/*", groups=["*"])]))]
    flags = ["--for=kustomize", "--into", file, "--set=exclusionScope=backend"]
    done = command("patch", *flags, stdin=manifests)
    assert (done.exit_code, file.read_text()) == (1, "namePrefix: prod-\n")
    assert "namePrefix" in done.stderr
