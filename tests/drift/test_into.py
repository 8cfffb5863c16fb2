import os
import subprocess

import pytest

from ..support import CASES, COMMAND, command, configuration, dump, load, resource, webhook

APPLICATION = dump([resource("argoproj.io/v1alpha1", "Application", "a", spec={"project": "a"})])
FLUX = dump([resource("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "a", spec={"path": "a"})])


def injected(name="guard"):
    annotations = {"cert-manager.io/inject-ca-from": "a/b"}
    return [configuration(webhook(ca="Cg=="), name=name, annotations=annotations)]


def into(path, tool):
    return command("drift", "--for", tool, "--into", path, stdin=injected())


@pytest.mark.parametrize(
    ("tool", "name", "text"),
    [
        ("argocd", "app.yaml", (CASES / "drift/repeated-key-application.yaml").read_text()),
        ("argocd", "app.yaml", FLUX),
        ("argocd", "app.yaml", f"{APPLICATION}---\n{APPLICATION}"),
        ("argocd", "app.yaml", APPLICATION.replace("argoproj.io", "app.k8s.io")),
        ("argocd-cm", "cm.yaml", dump([resource("v1", "ConfigMap", "other")])),
        ("flux", "k.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"),
        ("fleet", "fleet.yaml", APPLICATION),
        ("fleet", "fleet.yaml", "helm: {chart: a}\nhelm: {version: b}\n"),
        ("fleet", "fleet.yaml", "- a\n"),
        ("fleet", "kustomization.yaml", "namespace: a\n"),
        ("fleet", "kustomization.yaml", ""),
        ("fleet", "values.yaml", "# all defaults\n"),
        ("fleet", "prod.yaml", "replicas: 2\n"),
    ],
)
def test_a_file_that_an_edit_would_harm_is_refused(tmp_path, tool, name, text):
    (tmp_path / name).write_text(text)
    outcome = into(tmp_path / name, tool)
    assert outcome.exit_code and name in outcome.stderr
    assert (tmp_path / name).read_text() == text


def test_a_repeated_key_within_argocd_cm_is_refused(tmp_path):
    key = "resource.customizations.ignoreDifferences.admissionregistration.k8s.io_"
    data = {f"{key}ValidatingWebhookConfiguration": "jsonPointers: [/a]\njsonPointers: [/b]\n"}
    (tmp_path / "cm").write_text(dump([resource("v1", "ConfigMap", "argocd-cm", data=data)]))
    assert "written twice" in into(tmp_path / "cm", "argocd-cm").stderr


def test_the_owner_the_mode_and_a_link_stay(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.write_text(APPLICATION)
    real.chmod(0o640)
    link.symlink_to(real)
    owner = (
        (4321, 4321) if os.getuid() == 0 else (os.getuid(), max(os.getgroups() or [os.getgid()]))
    )
    os.chown(real, *owner)
    assert into(link, "argocd").exit_code == 0
    stat = real.stat()
    assert (stat.st_uid, stat.st_gid, stat.st_mode & 0o777) == (*owner, 0o640)
    assert link.is_symlink() and "ignoreDifferences" in real.read_text()
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_parallel_runs_lose_no_rule(tmp_path):
    target, names = tmp_path / "app.yaml", [f"chart-{number}" for number in range(8)]
    target.write_text(APPLICATION)
    flags = [COMMAND, "drift", "-q", "--for=argocd", "--into", target]
    runs = [subprocess.Popen(flags, stdin=subprocess.PIPE, text=True) for _ in names]
    for run, name in zip(runs, names, strict=True):
        run.stdin.write(dump(injected(name)))
    for run in runs:
        run.stdin.close()
    assert [run.wait() for run in runs] == [0] * len(runs)
    [application] = load(target.read_text())
    assert sorted(rule["name"] for rule in application["spec"]["ignoreDifferences"]) == names


def test_a_flux_kustomization_is_told_the_version_and_the_price(tmp_path):
    (tmp_path / "k.yaml").write_text(FLUX)
    told = into(tmp_path / "k.yaml", "flux").stderr
    assert "kustomize-controller 1.9" in told and "stops following git" in told
