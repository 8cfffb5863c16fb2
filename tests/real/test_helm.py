"""The wrapper, the `helmCharts` setting, and Helm's own routes."""

import os
import shutil
from pathlib import Path

import pytest
import yaml

from ..support import BIN, EXAMPLES, dump, load
from .chart_servers import chart_repository, oci_registry, serving
from .expectations import assert_fixed, replicas
from .tools import EXEC_FLAGS, call, search_path, succeed, tool
from .trees import fail, write_tree

CHARTS = EXAMPLES / "helm-command/charts"
WRAPPER = str(BIN / "fix-webhooks-helm")
HELM_FLAGS = ["--enable-helm", "--helm-command", "fix-webhooks-helm"]


def using(helm):
    return {"PATH": search_path(Path(tool(helm)).parent)}


def is_helm_4(helm):
    return succeed(helm, "version", "--short").startswith(b"v4")


def with_charts(folder, *charts, **more):
    """Makes `folder` a kustomization whose generator renders `charts`."""
    config = yaml.safe_load((EXAMPLES / "helm-charts-setting/fix-webhooks.yaml").read_text())
    spec = {"helmCharts": charts} | more
    (folder / "fix-webhooks.yaml").write_text(dump([config | {"spec": spec}]))
    (folder / "kustomization.yaml").write_text("generators: [fix-webhooks.yaml]\n")
    return folder


def test_helm_command(kustomize, helm):
    done = call(kustomize, "build", *HELM_FLAGS, EXAMPLES / "helm-command", env=using(helm))
    if is_helm_4(helm) and succeed(kustomize, "version") < b"v5.8.1":
        assert (done.returncode, done.stdout) == (1, b"")
        assert b"version -c --short" in done.stderr  # a flag of Kustomize's that Helm 4 refuses
    else:
        assert replicas(assert_fixed(done.stdout, "sensor", "scanner"))["sensor"] == 3


def test_helm_command_in_kubectl():
    built = succeed("kubectl", "kustomize", *HELM_FLAGS, EXAMPLES / "helm-command")
    assert_fixed(built, "sensor", "scanner")


def test_helm_command_follows_the_kustomizations_namespace(kustomize, examples):
    folder = examples / "helm-command"
    block = "namespace: security\nhelmCharts:\n- name: sensor\n"
    (folder / "kustomization.yaml").write_text(block)
    assert_fixed(succeed(kustomize, "build", *HELM_FLAGS, folder), "sensor", namespace="security")

    (folder / "kustomization.yaml").write_text(block + "  namespace: other\n")
    done = call(kustomize, "build", *HELM_FLAGS, folder)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"the same namespace" in done.stderr


def test_wrapper_passes_other_calls_and_failures_through(helm):
    for arguments in (["version", "--short"], ["template", "x", "./absent"], ["nonsense"]):
        real, wrapped = (call(c, *arguments, env=using(helm)) for c in (helm, WRAPPER))
        assert (wrapped.returncode, wrapped.stdout, wrapped.stderr) == (
            real.returncode,
            real.stdout,
            real.stderr,
        )


@pytest.mark.parametrize(
    "arguments",
    [["-n", "ns", "template"], ["template", "-nns"], ["--debug", "template", "--namespace=ns"]],
)
def test_wrapper_reads_its_config_and_helms_flags(arguments, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("kind: ConfigMap\ndata: {excludeNamespaces: cni}\n")
    built = succeed(
        WRAPPER, *arguments, CHARTS / "sensor", env={"FIX_WEBHOOKS_CONFIG": str(config)}
    )
    assert_fixed(built, "sensor", namespace="ns", more=["cni"])


def test_wrapper_refuses_to_write_unfixed_files(tmp_path):
    done = call(WRAPPER, "template", CHARTS / "sensor", "--output-dir", tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert b"would bypass the fix" in done.stderr


@pytest.mark.parametrize("by_link", [True, False], ids=["link", "script"])
def test_wrapper_never_calls_itself(by_link, tmp_path):
    alias = tmp_path / "helm"
    if by_link:
        alias.symlink_to(WRAPPER)
    else:
        alias.write_text(f'#!/bin/sh\nexec {WRAPPER} "$@"\n')
        alias.chmod(0o755)
    arguments = ["template", CHARTS / "sensor", "-n", "sensor-system"]
    assert_fixed(succeed(alias, *arguments, env={"PATH": search_path(tmp_path)}), "sensor")
    done = call(alias, *arguments, env={"PATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"helm is not on PATH" in done.stderr


@pytest.mark.parametrize("example", ["helm-command", "helm-charts-setting"])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [("template", b"on purpose"), ("helm", b"helm is not on PATH"), ("chart", b"no repo")],
)
def test_a_failure_fails_the_build_with_its_cause(kustomize, examples, example, fault, cause):
    chart = examples / example / "charts/scanner"
    if fault == "template":
        (chart / "templates/bad.yaml").write_text('{{ fail "on purpose" }}')
    if fault == "chart":
        shutil.rmtree(chart)
    env = {"PATH": str(BIN)} if fault == "helm" else {}
    done = call(tool(kustomize), "build", *EXEC_FLAGS, *HELM_FLAGS, examples / example, env=env)
    assert (done.returncode, done.stdout) == (1, b"")
    assert cause in done.stderr


def test_setting_with_both_shapes(kustomize, helm, examples):
    folder = examples / "helm-command"
    with_charts(folder, *yaml.safe_load((folder / "kustomization.yaml").read_text())["helmCharts"])
    built = succeed(tool(kustomize), "build", *EXEC_FLAGS, folder, env=using(helm))
    assert replicas(assert_fixed(built, "sensor", "scanner")) == {"sensor": 3, "scanner": 2}


def test_setting_follows_the_kustomizations_namespace(kustomize, examples):
    folder = with_charts(examples / "helm-command", {"name": "sensor"})
    with open(folder / "kustomization.yaml", "a") as file:
        file.write("namespace: security\n")
    assert_fixed(succeed(kustomize, "build", *EXEC_FLAGS, folder), "sensor", namespace="security")


PROBE = {
    "Chart.yaml": "apiVersion: v2\nname: probe\nversion: 1.0.0\n",
    "values.yaml": "{a: chart, b: chart, c: chart, d: chart, m: {x: chart, z: chart}, k: ~}\n",
    "crds/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: crd}}\n",
    "templates/a.yaml": (
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }} }\ndata:\n"
        "  seen: {{ list .Values .Release.Namespace .Capabilities.KubeVersion.Version"
        ' (.Capabilities.APIVersions.Has "a.io/v1") | toJson | quote }}\n'
    ),
}
VALUES = {
    "values.yaml": "{b: file, c: file, d: file, e: file, m: {x: file}}\n",
    "more.yaml": "{d: more}\n",
    "nulls.yaml": "a: null\nb: ~\nc: null\nm:\n  x: null\n  new: null\ne: file\n",
    "blanks.yaml": "a:\nc:\nm:\n  x:\ne: file\n",
    "odd.yaml": (
        "kind: DaemonSet\nmetadata: 3\nword: no\ntime: 12:30\nbig: 10000000\nmode: 0755\n"
        "whole: 1.0\nm: {q: '1e3'}\nf: [{name: a}]\n"
    ),
    "comments.yaml": "# nothing yet\n{}\n",
}
NULLS = {"a": None, "b": None, "e": None, "m": {"x": None}, "new": {"k": None}, "f": [None]}
BLOCK = {
    "name": "probe",
    "releaseName": "mine",
    "namespace": "ns",
    "valuesFile": "values.yaml",
    "additionalValuesFiles": ["more.yaml"],
    "valuesInline": {"c": "--set x=$(id)", "d": "inline", "f": [1, True, "08", "a\nb\n"]},
    "includeCRDs": True,
    "kubeVersion": "1.30.1",
    "apiVersions": ["a.io/v1"],
}


def with_probe(folder, home="charts"):
    return write_tree(folder, VALUES | {f"{home}/probe/{n}": text for n, text in PROBE.items()})


def assert_renders_as_the_block(kustomize, folder, changes, *flags, env=None, **keys):
    """Moves `helmCharts`, and `keys` with it, from the kustomization into the config."""
    chart = {key: value for key, value in (BLOCK | changes).items() if value is not None}
    (folder / "kustomization.yaml").write_text(dump([{"helmCharts": [chart]} | keys]))
    before = succeed(kustomize, "build", "--enable-helm", *flags, folder, env=env)
    assert b"a.io" not in before and b"true]" in before
    if "repo" in chart:
        shutil.rmtree(folder / "charts")  # what Kustomize has pulled
    with_charts(folder, chart, **keys)
    after = succeed(kustomize, "build", *EXEC_FLAGS, *flags, folder, env=env)
    assert load(after) == load(before), (after + before).decode()
    return before


@pytest.mark.parametrize("merge", ["override", "merge", "replace"])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"valuesFile": None, "releaseName": None, "includeCRDs": False},
        {"valuesInline": NULLS},
        {"valuesInline": NULLS, "valuesFile": None},
        {"valuesInline": NULLS, "valuesFile": "nulls.yaml"},
        {"valuesInline": None, "valuesFile": "odd.yaml"},
        *({"valuesFile": f"{name}.yaml"} for name in ("nulls", "blanks", "odd", "comments")),
    ],
    ids=lambda changes: "-".join(f"{key}={str(value)[:6]}" for key, value in changes.items()),
)
def test_a_moved_block_renders_as_it_did(kustomize, changes, merge, tmp_path):
    assert_renders_as_the_block(kustomize, with_probe(tmp_path), changes | {"valuesMerge": merge})


@pytest.mark.parametrize("merge", ["override", "merge"])
def test_a_moved_block_with_a_remote_chart(kustomize, merge, tmp_path):
    chart = with_probe(tmp_path, home="source") / "source/probe"
    with chart_repository(chart, tmp_path / "repository") as url:
        remote = {"repo": url, "version": "1.0.0", "valuesMerge": merge, "valuesFile": None}
        assert_renders_as_the_block(kustomize, tmp_path, remote)


@pytest.mark.parametrize("inline", [None, NULLS], ids=["alone", "with-inline"])
def test_a_moved_block_with_a_values_url(kustomize, inline, tmp_path):
    with serving(with_probe(tmp_path)) as host:
        changes = {"valuesFile": f"http://{host}/values.yaml?a=1,b=2", "valuesInline": inline}
        assert b'"c":"file"' in assert_renders_as_the_block(kustomize, tmp_path, changes)


def test_a_moved_block_with_helm_globals(kustomize, tmp_path):
    spy = tmp_path / "bin/helm"
    script = f'#!/bin/sh\necho "$HELM_CONFIG_HOME" >> {tmp_path}/homes\nexec {tool("helm")} "$@"\n'
    write_tree(with_probe(tmp_path, home="vendor"), {"bin/helm": script})
    spy.chmod(0o755)
    homes = {"chartHome": "vendor", "configHome": str(tmp_path / "logins")}
    env = {"PATH": search_path(spy.parent)}
    before = assert_renders_as_the_block(kustomize, tmp_path, {}, env=env, helmGlobals=homes)
    assert set((tmp_path / "homes").read_text().split()) == {homes["configHome"]}

    with open(with_charts(tmp_path, BLOCK) / "kustomization.yaml", "a") as file:
        file.write("helmGlobals: {chartHome: vendor}\n")  # left behind, it still applies
    assert load(succeed(kustomize, "build", *EXEC_FLAGS, tmp_path)) == load(before)


def test_values_beside_the_app_need_kustomizes_own_leave(kustomize, tmp_path):
    app, anywhere = tmp_path / "repository/app", "--load-restrictor=LoadRestrictionsNone"
    with_probe(tmp_path / "repository/common")
    write_tree(tmp_path, {"repository/.git": "", "repository/app/x": "", "private.yaml": "a: b"})
    beside = {"valuesFile": "../common/values.yaml", "additionalValuesFiles": None}
    homes = {"chartHome": "../common/charts"}
    assert_renders_as_the_block(kustomize, app, beside, anywhere, helmGlobals=homes)
    assert b"outside the working directory" in fail(kustomize, "build", *EXEC_FLAGS, app)

    with_charts(app, {"name": "probe", "valuesFile": "../../private.yaml"}, helmGlobals=homes)
    assert b"outside the git repository" in fail(kustomize, "build", *EXEC_FLAGS, anywhere, app)


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("version", b'version "--output-dir=out" not found'),
        ("kubeVersion", b"invalid kube version"),
        ("nameTemplate", b'release name "--output-dir'),
        ("valuesFile", b"--output-dir=out: this values file does not exist"),
    ],
)
def test_no_value_becomes_a_flag(field, cause, repository, tmp_path):
    chart = {"name": "sensor", "repo": repository, field: "--output-dir=out"}
    assert cause in fail("kustomize", "build", *EXEC_FLAGS, with_charts(tmp_path, chart))


def test_a_chart_cannot_read_outside_the_working_directory(examples):
    folder = with_charts(examples / "helm-command", {"name": "sensor"})
    os.symlink(examples / "kpt/scanner.yaml", folder / "charts/sensor/templates/link.yaml")
    done = call("kustomize", "build", *EXEC_FLAGS, folder)
    assert done.returncode == 1
    assert b"outside the working directory" in done.stderr


@pytest.fixture
def repository(tmp_path):
    with chart_repository(CHARTS / "sensor", tmp_path / "repository") as url:
        yield url


def test_a_chart_from_an_oci_registry(helm, tmp_path):
    with oci_registry(CHARTS / "sensor", tmp_path / "registry") as (url, certificate):
        env = using(helm) | {"SSL_CERT_FILE": str(certificate)}
        chart = {"name": "sensor", "repo": url, "version": "1.0.0", "namespace": "sensor-system"}
        build = [tool("kustomize"), "build", *EXEC_FLAGS, with_charts(tmp_path, chart)]
        assert_fixed(succeed(*build, env=env), "sensor")
        template = ["template", "a", f"{url}/sensor", "--version=1.0.0", "-n", "sensor-system"]
        assert_fixed(succeed(WRAPPER, *template, env=env), "sensor")


def test_a_chart_from_a_repository(helm, repository, tmp_path):
    chart = {"name": "sensor", "repo": repository, "version": "1.0.0", "namespace": "sensor-system"}
    build = [tool("kustomize"), "build", *EXEC_FLAGS, *HELM_FLAGS, tmp_path]
    with_charts(tmp_path, chart)
    assert_fixed(succeed(*build, env=using(helm)), "sensor")

    with_charts(tmp_path, chart | {"version": "2.0.0"})
    done = call(*build, env=using(helm))
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"not found" in done.stderr

    (tmp_path / "kustomization.yaml").write_text(dump([{"helmCharts": [chart]}]))
    assert_fixed(succeed(*build, env=using(helm)), "sensor")


def test_pipe_and_post_renderer(helm, tmp_path):
    template = [helm, "template", "scanner", CHARTS / "scanner", "--namespace=scanner-system"]
    assert_fixed(succeed("fix-webhooks", stdin=succeed(*template)), "scanner")
    if is_helm_4(helm):
        env = {"HELM_DATA_HOME": str(tmp_path)}
        succeed(helm, "plugin", "install", EXAMPLES / "helm-post-renderer", env=env)
        assert_fixed(succeed(*template, "--post-renderer=fix-webhooks", env=env), "scanner")
