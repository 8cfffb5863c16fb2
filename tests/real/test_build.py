"""`build`, `fix-webhooks-kustomize`, `.fix-webhooks.yaml` by each route, and `--write`."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from fix_webhooks import api
from fix_webhooks.krm import KrmError

from ..support import BIN, CASES, EXAMPLES, backend, configuration, configurations, load, webhook
from .chart_servers import chart_repository
from .expectations import assert_fixed
from .tools import EXEC_FLAGS, call, search_path, succeed, tool
from .trees import (
    exclusions,
    fail,
    function_config,
    only,
    service_namespaces,
    with_example_charts,
    write_tree,
)

CHARTS_APP = EXAMPLES / "helm-command"
STAND_IN = "fix-webhooks-kustomize"
ANYWHERE = "--load-restrictor=LoadRestrictionsNone"
HELM_FLAGS = ["--enable-helm", "--helm-command=fix-webhooks-helm"]
SENSOR = {"name": "sensor", "releaseName": "sensor", "namespace": "sensor-system"}
GUARD = [*backend(), configuration(webhook())]


@pytest.fixture
def env(kustomize, tmp_path):
    return only(kustomize, tmp_path)


def build(folder, *flags, options=(), **more):
    return succeed("fix-webhooks", "build", *options, folder, "--", *flags, **more)


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_it_reports_each_change_and_leaves_only_the_record(env):
    done = call("fix-webhooks", "build", CHARTS_APP, env=env)
    objects = assert_fixed(done.stdout, "sensor", "scanner")  # scanner fails open, but was a hook
    assert done.stderr.count(b"merged 2 copies") == done.stderr.count(b"excluded namespace") == 2
    keys = {key for obj in objects for key in obj["metadata"].get("annotations", ())}
    assert keys == {"fix-webhooks.fn/self-exclusion"}
    assert call("fix-webhooks", "build", "-q", CHARTS_APP, env=env).stderr == b""


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("component", {"demo": ["prod"]}),
        ("chart-home", {"demo": ["dev"]}),
        ("chart-home/prod", {"demo": ["prod"]}),
        ("patch-replaces-selector", {"guard": ["kube-system", "guard"]}),
    ],
)
def test_case(env, case, expected):
    assert exclusions(build(CASES / "build" / case, *EXEC_FLAGS, ANYWHERE, env=env)) == expected


@pytest.mark.parametrize("base", ["helmCharts", "generators"])
def test_duplicates_under_two_overlays(env, base, tmp_path):
    charts = [{"name": name, "releaseName": name} for name in ("sensor", "scanner")]
    wipe = '[{"op": "add", "path": "/metadata/annotations", "value": {"a": "b"}}]'
    files = {
        "base/fn.yaml": function_config(helmCharts=charts),
        "base/kustomization.yaml": {base: charts if base == "helmCharts" else ["fn.yaml"]},
        "team/kustomization.yaml": {"resources": ["../base"], "namespace": "t", "namePrefix": "t-"},
        "prod/kustomization.yaml": {
            "resources": ["../team"],
            "namespace": "prod",
            "namePrefix": "p-",
            "patches": [{"patch": wipe, "target": {"kind": ".*WebhookConfiguration"}}],
        },
    }
    with_example_charts(write_tree(tmp_path, files) / "base")
    built = build(tmp_path / "prod", *EXEC_FLAGS, env=env)
    assert exclusions(built) == service_namespaces(built)
    assert exclusions(built).keys() == {"p-t-sensor", "p-t-scanner"}
    assert base == "helmCharts" or exclusions(built)["p-t-sensor"] == ["prod"]


def test_the_example(env):
    built = build(EXAMPLES / "build/prod", env=env)
    assert exclusions(built) == {"prod-scanner": ["scanner-system", "kube-system"]}
    assert configurations(load(built))[0]["webhooks"][0]["failurePolicy"] == "Fail"


def test_a_build_that_needs_no_fix_is_kustomizes_own(kustomize, env, tmp_path):
    write_tree(tmp_path, {"a.yaml": backend(), "kustomization.yaml": "bases: [a.yaml]\n"})
    done = call("fix-webhooks", "build", cwd=tmp_path, env=env)
    assert done.stdout == succeed(kustomize, "build", tmp_path)
    assert b"warning: .: 'bases' is deprecated" in done.stderr


def test_with_kubectl_alone_and_our_own_folder_off_the_path(tmp_path):
    for name in ("kubectl", "helm"):
        (tmp_path / name).symlink_to(tool(name))
    built = succeed(BIN / "fix-webhooks", "build", CHARTS_APP, env={"PATH": str(tmp_path)})
    assert_fixed(built, "sensor", "scanner")


def test_it_names_the_program_that_is_missing(tmp_path):
    command, env = [BIN / "fix-webhooks", "build"], {"PATH": str(tmp_path)}
    assert b"neither kustomize nor kubectl" in fail(*command, CHARTS_APP, env=env)
    (tmp_path / "kustomize").symlink_to(tool("kustomize"))
    assert b"helm is not on PATH" in fail(*command, CHARTS_APP, env=env)
    write_tree(tmp_path, {"a.yaml": GUARD, "kustomization.yaml": {"resources": ["a.yaml"]}})
    assert exclusions(succeed(*command, tmp_path, env=env)) == {"guard": ["guard"]}


@pytest.mark.parametrize("route", ["helm-command", "helm-charts-setting"])
def test_the_users_helm_command_renders(env, route, tmp_path):
    script(tmp_path / "my helm", f'echo "$1" >> {tmp_path}/calls\nexec {tool("helm")} "$@"')
    flags = [*EXEC_FLAGS, "--helm-command", "./my helm"]
    assert exclusions(build(EXAMPLES / route, *flags, cwd=tmp_path, env=env))["scanner"]
    assert "template" in (tmp_path / "calls").read_text()


def test_our_wrapper_as_the_users_helm_command(env):
    assert build(CHARTS_APP, *HELM_FLAGS, env=env) == build(CHARTS_APP, env=env)


def test_exec_plugins_stay_off_and_are_never_skipped_in_silence(env, tmp_path):
    files = {"a.yaml": backend(), "b.yaml": configuration(webhook())}
    files["fn.yaml"] = function_config(files=["b.yaml"])
    files["kustomization.yaml"] = {"resources": ["a.yaml"], "generators": ["fn.yaml"]}
    command = ["fix-webhooks", "build", write_tree(tmp_path, files), "--"]
    assert b"plugins disabled" in fail(*command, env=env)
    assert b"without --enable-exec" in fail(*command, "--enable-alpha-plugins", env=env)


def test_failures_keep_their_cause(env, examples):
    command = ["fix-webhooks", "build"]
    said = fail(*command, examples / "fn-run", env=env)
    assert b"already registered id" in said and b"fix-webhooks --write" in said
    assert b"absent" in fail(*command, examples / "absent", env=env)
    assert b"unknown flag: --typo" in fail(*command, CHARTS_APP, "--", "--typo", env=env)
    write_tree(examples, {"helm-command/charts/sensor/templates/z.yaml": '{{ fail "on purpose" }}'})
    assert b"on purpose" in fail(*command, examples / "helm-command", env=env)
    write_tree(examples, {"empty/kustomization.yaml": {"resources": [], "namespace": "a"}})
    assert b"built no manifests" in fail(*command, examples / "empty", env=env)


def test_on_conflict_reaches_the_merge(env, tmp_path):
    copies = [configuration(webhook(timeoutSeconds=seconds)) for seconds in (1, 2)]
    files = {
        "charts/sensor/templates/z.yaml": copies,
        "kustomization.yaml": {"helmCharts": [SENSOR]},
    }
    write_tree(with_example_charts(tmp_path), files)
    said = fail("fix-webhooks", "build", tmp_path, env=env)
    assert b"set onConflict" in said and b"unable to run" not in said
    assert b"timeoutSeconds: 2" in build(tmp_path, options=["--set=onConflict=last"], env=env)
    write_tree(tmp_path, {".fix-webhooks.yaml": function_config(onConflict="first")})
    assert b"timeoutSeconds: 1" in build(tmp_path, env=env)


def test_a_generators_settings_reach_the_decision(env, tmp_path):
    files = {
        "a.yaml": GUARD,
        "fn.yaml": function_config(files=["a.yaml"], excludeNamespaces=["spec"]),
        "kustomization.yaml": {"generators": ["fn.yaml"], "namespace": "prod", "nameSuffix": "-x"},
        ".fix-webhooks.yaml": function_config(excludeNamespaces=["file"]),
    }
    write_tree(tmp_path, files)
    assert exclusions(build(tmp_path, *EXEC_FLAGS, env=env)) == {"guard-x": ["prod", "spec"]}
    flag = ["--set=excludeNamespaces=flag"]
    built = build(tmp_path, *EXEC_FLAGS, options=flag, env=env)
    assert exclusions(built) == {"guard-x": ["prod", "flag"]}


def test_a_generators_settings_never_spill_onto_other_webhooks(env, tmp_path):
    files = {
        "a.yaml": GUARD,
        "fn.yaml": function_config(files=["a.yaml"], selfExclusion="never"),
        "kustomization.yaml": {"generators": ["fn.yaml"], "helmCharts": [SENSOR]},
    }
    write_tree(with_example_charts(tmp_path), files)
    built = build(tmp_path, *EXEC_FLAGS, env=env)
    assert exclusions(built) == {"guard": [], "sensor": ["sensor-system"]}


def test_two_generators_keep_their_own_settings(env, tmp_path):
    files = {
        "a.yaml": GUARD,
        "a-fn.yaml": function_config("a", files=["a.yaml"], excludeNamespaces=["one"]),
        "b-fn.yaml": function_config("b", helmCharts=[SENSOR], excludeNamespaces=["two"]),
        "kustomization.yaml": {"generators": ["a-fn.yaml", "b-fn.yaml"]},
    }
    write_tree(with_example_charts(tmp_path), files)
    built = build(tmp_path, *EXEC_FLAGS, env=env)
    assert exclusions(built) == {"guard": ["guard", "one"], "sensor": ["sensor-system", "two"]}

    for name, platform in (("a", "aks"), ("b", "gke")):
        config = files[f"{name}-fn.yaml"]
        write_tree(
            tmp_path,
            {f"{name}-fn.yaml": config | {"spec": config["spec"] | {"platform": platform}}},
        )
    said = fail("fix-webhooks", "build", tmp_path, "--", *EXEC_FLAGS, env=env)
    assert b"differ on platform" in said


def test_a_bases_settings_file_is_not_passed_over_in_silence(env, tmp_path):
    files = {
        "base/a.yaml": GUARD,
        "base/kustomization.yaml": {"resources": ["a.yaml"]},
        "base/.fix-webhooks.yaml": function_config(excludeNamespaces=["base"]),
        "prod/kustomization.yaml": {"resources": ["../base"]},
    }
    done = call("fix-webhooks", "build", write_tree(tmp_path, files) / "prod", env=env)
    assert exclusions(done.stdout) == {"guard": ["guard"]}
    assert b"base/.fix-webhooks.yaml: is not read" in done.stderr


@pytest.mark.parametrize("route", ["build", "stand-in", "wrapper", "generator", "transformer"])
def test_each_route_finds_the_settings_of_the_folder_being_built(kustomize, env, route, tmp_path):
    own = {"helmCharts": [SENSOR]}
    if route in ("generator", "transformer"):
        own = {f"{route}s": ["fn.yaml"]}
    files = {
        ".fix-webhooks.yaml": function_config(excludeNamespaces=["working"]),
        "base/fn.yaml": function_config(helmCharts=[SENSOR]),
        "base/kustomization.yaml": own,
        "prod/kustomization.yaml": {"resources": ["../base"]},
        "prod/.fix-webhooks.yaml": function_config(excludeNamespaces=["prod"]),
    }
    with_example_charts(write_tree(tmp_path, files) / "base")
    commands = {"build": ["fix-webhooks", "build", "prod"], "stand-in": [STAND_IN, "build", "prod"]}
    command = commands.get(route, [kustomize, "build", *EXEC_FLAGS, *HELM_FLAGS, "prod"])
    assert_fixed(succeed(*command, cwd=tmp_path, env=env), "sensor", more=["prod"])

    (tmp_path / "prod/.fix-webhooks.yaml").unlink()
    more = [] if "helmCharts" not in own else ["working"]  # a function works in its own folder
    assert_fixed(succeed(*command, cwd=tmp_path, env=env), "sensor", more=more)


def test_fn_run_finds_the_settings_among_its_items(kustomize, tmp_path):
    config = function_config(excludeNamespaces=["app"]) | {"metadata": {"name": "settings"}}
    write_tree(tmp_path, {"app/a.yaml": GUARD, "app/.fix-webhooks.yaml": config})
    succeed(
        kustomize, "fn", "run", "app", "--enable-exec", "--exec-path=fix-webhooks", cwd=tmp_path
    )
    assert exclusions((tmp_path / "app/a.yaml").read_text()) == {"guard": ["guard", "app"]}


def test_the_stand_in_passes_other_calls_through(kustomize, env, examples):
    for arguments in (["version"], ["build", "--help"], ["nonsense"]):
        real, ours = (call(program, *arguments, env=env) for program in (kustomize, STAND_IN))
        assert (ours.returncode, ours.stdout) == (real.returncode, real.stdout)
        assert ours.stderr == real.stderr and ours.stdout + ours.stderr
    succeed(STAND_IN, "edit", "set", "nameprefix", "a-", cwd=examples / "helm-command", env=env)
    assert "namePrefix: a-" in (examples / "helm-command/kustomization.yaml").read_text()


def test_the_stand_in_never_calls_itself(tmp_path):
    (tmp_path / "kustomize").symlink_to(BIN / STAND_IN)
    env = {"PATH": search_path(tmp_path)}
    assert_fixed(succeed("kustomize", "build", CHARTS_APP, env=env), "sensor", "scanner")
    assert succeed("kustomize", "version", env=env) == succeed("kustomize", "version")
    assert b"except as" in fail(tmp_path / "kustomize", "version", env={"PATH": str(tmp_path)})


def test_output_to_a_file_or_a_folder(kustomize, env, tmp_path):
    file, ours, theirs = tmp_path / "all.yaml", tmp_path / "ours", tmp_path / "theirs"
    assert succeed(STAND_IN, "build", "-o", file, CHARTS_APP, env=env) == b""
    assert file.read_bytes() == build(CHARTS_APP, env=env)
    ours.mkdir(), theirs.mkdir()
    succeed(STAND_IN, "build", CHARTS_APP, f"--output={ours}", env=env)
    succeed(kustomize, "build", *HELM_FLAGS, CHARTS_APP, f"--output={theirs}")
    assert sorted(os.listdir(ours)) == sorted(os.listdir(theirs))
    assert_fixed("---\n".join(path.read_text() for path in ours.iterdir()), "sensor", "scanner")

    before = file.read_bytes()
    assert b"already registered" in fail(
        STAND_IN, "build", EXAMPLES / "fn-run", "-o", file, env=env
    )
    assert file.read_bytes() == before


def test_builds_side_by_side_share_a_chart_that_must_be_pulled(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", search_path())
    with chart_repository(CHARTS_APP / "charts/sensor", tmp_path / "repository") as url:
        chart = SENSOR | {"repo": url, "version": "1.0.0"}
        app = write_tree(tmp_path / "app", {"kustomization.yaml": {"helmCharts": [chart]}})
        with ThreadPoolExecutor(4) as pool:
            [built] = {fixed.output for fixed in pool.map(api.build, [str(app)] * 4)}
    assert exclusions(built) == {"sensor": ["sensor-system"]} and len(load(built)) == 3
    assert not list(app.rglob(".pull-*"))
    with pytest.raises(KrmError, match="already registered id"):
        api.build(str(EXAMPLES / "fn-run"))


def test_write_makes_rendered_files_build(kustomize, examples):
    folder = examples / "fn-run"
    before = sorted(folder.rglob("*"))
    succeed("fix-webhooks", "--write", folder)
    assert sorted(folder.rglob("*")) == before
    assert_fixed(succeed(kustomize, "build", folder), "sensor", "scanner")


@pytest.mark.parametrize("name", ["hook.json", "list.yaml"])
def test_an_emptied_file_of_any_form_still_builds(kustomize, name, tmp_path):
    hook = configuration(annotations={"helm.sh/hook": "pre-delete"})
    as_list = {"apiVersion": "v1", "kind": "List", "items": [hook]}
    files = {"a.yaml": GUARD, name: json.dumps(hook) if name.endswith("json") else as_list}
    write_tree(tmp_path, files | {"kustomization.yaml": {"resources": list(files)}})
    succeed("fix-webhooks", "--write", tmp_path)
    assert exclusions(succeed(kustomize, "build", tmp_path)) == {"guard": ["guard"]}
    assert succeed("fix-webhooks", "--diff", "--exit-code", tmp_path) == b""
