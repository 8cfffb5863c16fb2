"""The wrapper's own logic, with a script in helm's place. tests/real has the real helm."""

import os
import subprocess
import sys

import pytest

from ..support import BIN, backend, configuration, configurations, dump, excluded, load, webhook

WRAPPER = str(BIN / "fix-webhooks-helm")
RENDERED = dump([*backend(), configuration(webhook()), configuration()])
# It calls the wrapper as Kustomize does, and has Kustomize's words on its command line.
CALLER = "import subprocess, os, sys; sys.exit(subprocess.call(os.environ['CALL'].split()))"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "rendered").write_text(RENDERED)
    (tmp_path / "bin/helm").write_text(
        f'#!/bin/sh\necho "helm got $*" >&2\n/bin/cat {tmp_path}/rendered\nexit "${{CODE:-0}}"\n'
    )
    (tmp_path / "bin/helm").chmod(0o755)
    return tmp_path


def run(folder, *command, **variables):
    env = {"PATH": str(folder / "bin")} | variables
    return subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True, timeout=60)


def spared(done):
    assert done.returncode == 0, done.stderr
    [config] = configurations(load(done.stdout))
    return excluded(config["webhooks"][0])


@pytest.mark.parametrize(
    "words", ["template a", "--debug template", "-n x template", "--kube-context=x template"]
)
def test_template_is_fixed(folder, words):
    done = run(folder, WRAPPER, *words.split())
    assert spared(done) == ["guard"] and f"helm got {words}\n" in done.stderr


@pytest.mark.parametrize("words", ["version", "-n template list", "template -h", "help template"])
def test_any_other_call_passes_through(folder, words):
    done = run(folder, WRAPPER, *words.split(), CODE="3")
    assert (done.returncode, done.stdout, done.stderr) == (3, RENDERED, f"helm got {words}\n")


def test_a_failed_helm_gives_its_code_and_no_manifests(folder):
    done = run(folder, WRAPPER, "template", CODE="3")
    assert (done.returncode, done.stdout, done.stderr) == (3, "", "helm got template\n")


@pytest.mark.parametrize(
    "words", ["-n ns", "-nns", "-n=ns", "--namespace ns", "-n a --namespace=ns"]
)
def test_the_namespace_comes_from_helms_flags(folder, words):
    account = {"apiVersion": "v1", "kind": "ServiceAccount"}
    copies = [account | {"metadata": {"name": "a"} | more} for more in ({}, {"namespace": "ns"})]
    (folder / "rendered").write_text(dump(copies))
    assert len(load(run(folder, WRAPPER, "template", *words.split()).stdout)) == 1
    assert len(load(run(folder, WRAPPER, "template").stdout)) == 2


def test_output_dir_is_refused_before_helm_runs(folder):
    done = run(folder, WRAPPER, "template", "--output-dir=out")
    assert done.returncode == 2 and "bypass" in done.stderr and "helm got" not in done.stderr


def test_settings_come_from_the_variable_or_else_the_file(folder):
    for name, value in ((".fix-webhooks.yaml", "file"), ("config", "variable")):
        (folder / name).write_text(f"kind: ConfigMap\ndata: {{excludeNamespaces: {value}}}\n")
    assert spared(run(folder, WRAPPER, "template")) == ["guard", "file"]
    done = run(folder, WRAPPER, "template", FIX_WEBHOOKS_CONFIG="config")
    assert spared(done) == ["guard", "variable"]


def test_it_looks_past_a_link_to_itself_and_a_file_that_cannot_run(folder):
    first, second = folder / "first", folder / "second"
    first.mkdir(), second.mkdir()
    (first / "helm").symlink_to(WRAPPER)
    (second / "helm").write_text("")
    path = os.pathsep.join(map(str, [first, second, folder / "bin"]))
    assert spared(run(folder, first / "helm", "template", PATH=path)) == ["guard"]
    for path, ending in ((first, ", except as fix-webhooks-helm\n"), (second, "\n")):
        done = run(folder, WRAPPER, "template", PATH=str(path))
        assert done.returncode == 1 and done.stderr.endswith(f"helm is not on PATH{ending}")


@pytest.mark.skipif(sys.platform != "linux", reason="the caller is seen through /proc")
def test_the_callers_command_line_says_which_kustomization_uses_the_chart(folder):
    files = {
        "charts/guard/Chart.yaml": "",
        "dev/kustomization.yaml": "namespace: dev\n",
        "prod/kustomization.yaml": "namespace: prod\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True)
        block = "helmGlobals: {chartHome: ../charts}\nhelmCharts: [{name: guard}]\n"
        (folder / name).write_text(text + block)
    call = f"{WRAPPER} template {folder}/charts/guard -f guard-kustomize-values.yaml"

    def called_by(program, *words):
        command = [program, "-c", CALLER, *words]
        options = {"env": {"PATH": str(folder / "bin"), "CALL": call}, "cwd": folder}
        real = os.path.realpath(sys.executable)
        return subprocess.run(command, executable=real, capture_output=True, text=True, **options)

    assert spared(called_by("kustomize", "build", "-o", "dev", "prod")) == ["prod"]
    assert spared(called_by("kubectl", "kustomize", "dev")) == ["dev"]
    assert "may move its Service" in called_by("make", "build", "prod").stderr
