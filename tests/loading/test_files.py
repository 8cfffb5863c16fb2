"""What is read from and written to the file system."""

import json
import os

import pytest

from ..support import EXAMPLES, command, configuration, dump, load, output, resource, webhook

SENSOR = EXAMPLES / "transformer-files/rendered/sensor.yaml"
DRIFTING = [
    configuration(webhook(ca=""), annotations={"cert-manager.io/inject-ca-from": "a/b"}),
    resource("argoproj.io/v1alpha1", "Application", "child"),
]


@pytest.mark.parametrize("named", ["link.yaml", "folder", "folder/link.yaml"])
def test_files_cannot_leave_the_working_directory_by_a_link(named, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("folder")
    os.symlink(SENSOR, "link.yaml")
    os.symlink(SENSOR, "folder/link.yaml")
    outcome = command(f"--set=files={named}")
    assert (outcome.exit_code, outcome.stdout) == (2, b"")
    assert "outside the working directory" in outcome.stderr


def test_files_are_merged_across_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "ab":
        os.mkdir(folder)
        (tmp_path / folder / "x.yaml").write_text(dump([configuration(webhook(f"{folder}.x.io"))]))
    [merged] = load(output("--set=files=a,b"))
    assert [hook["name"] for hook in merged["webhooks"]] == ["a.x.io", "b.x.io"]


def test_a_file_named_twice_is_read_once():
    assert output(SENSOR, SENSOR) == output(SENSOR)


@pytest.mark.parametrize(
    ("tool", "home"),
    [
        ("argocd", resource("argoproj.io/v1alpha1", "Application", "a")),
        ("argocd-cm", resource("v1", "ConfigMap", "argocd-cm")),
        ("flux", resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", "a")),
    ],
)
@pytest.mark.parametrize(
    "write", [dump, lambda objects: json.dumps(objects[0])], ids=["yaml", "json"]
)
def test_into_adds_once_and_keeps_the_link_and_mode(tool, home, write, tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.write_text(write([home]))
    real.chmod(0o640)
    link.symlink_to(real)
    output("drift", "--for", tool, "--into", link, stdin=DRIFTING)
    [printed] = load(output("drift", "--for", tool, stdin=DRIFTING))
    assert load(real.read_text()) == [home | printed]
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert sorted(tmp_path.iterdir()) == [link, real]

    written = real.stat().st_ino, real.read_bytes()
    output("drift", "--for", tool, "--into", link, stdin=DRIFTING)
    assert (real.stat().st_ino, real.read_bytes()) == written


def test_standard_input_is_read_in_its_place_among_the_paths(tmp_path):
    for name in "ac":
        (tmp_path / f"{name}.yaml").write_text(dump([resource("v1", "ConfigMap", name)]))
    piped = [resource("v1", "ConfigMap", "b")]
    printed = load(output(tmp_path / "a.yaml", "-", tmp_path / "c.yaml", stdin=piped))
    assert [obj["metadata"]["name"] for obj in printed] == ["a", "b", "c"]


def test_two_spellings_of_one_folder_count_as_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("app")
    for name in "ab":
        (tmp_path / f"app/{name}.yaml").write_text(dump([configuration(webhook(f"{name}.x.io"))]))
    [merged] = load(output("app/a.yaml", tmp_path / "app/../app/b.yaml"))
    assert [hook["name"] for hook in merged["webhooks"]] == ["a.x.io", "b.x.io"]
