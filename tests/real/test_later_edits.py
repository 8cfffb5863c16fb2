"""A generator and the helm wrapper run early. What follows them must not undo the fix unseen."""

import json
import shutil

import pytest

from ..support import (
    CASES,
    NAME_LABEL,
    backend,
    configuration,
    configurations,
    dump,
    load,
    selector,
    term,
    webhook,
)
from .tools import EXEC_FLAGS, call, succeed
from .trees import exclusions, fail, function_config, only, service_namespaces, write_tree

FLAGS = [*EXEC_FLAGS, "--enable-helm", "--helm-command=fix-webhooks-helm"]
ANYWHERE = "--load-restrictor=LoadRestrictionsNone"
WAY_OUT = b"use `fix-webhooks build`, or also list fix-webhooks last under transformers"
KIND = "ValidatingWebhookConfiguration"
HOOK = "hook.example.com"
TEAM = term("team", "DoesNotExist")
OTHER_SELECTOR = selector(TEAM)


def builtin(kind, **fields):
    return {"apiVersion": "builtin", "kind": kind, "metadata": {"name": "step"}} | fields


def merge_patch(name="guard", **fields):
    return dump([configuration({"name": HOOK} | fields, name=name)])


def json_patch(path, value, **target):
    patch = json.dumps([{"op": "add", "path": path, "value": value}])
    return {"patch": patch, "target": target}


def replacement(*targets):
    source = {"kind": "ConfigMap", "fieldPath": "data.namespace"}
    return {
        "source": source,
        "targets": [{"select": select, "fieldPaths": [path]} for select, path in targets],
    }


MOVE = replacement(
    ({"kind": "Service"}, "metadata.namespace"),
    ({"kind": "Deployment"}, "metadata.namespace"),
    ({"kind": KIND}, f"webhooks.[name={HOOK}].clientConfig.service.namespace"),
)
SET_SELECTOR = json_patch("/webhooks/0/namespaceSelector", OTHER_SELECTOR, kind=KIND)
COMPONENT = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
FILES = {
    "namespace.yaml": builtin(
        "NamespaceTransformer",
        metadata={"name": "step", "namespace": "prod"},
        fieldSpecs=[{"path": "metadata/namespace", "create": True}],
    ),
    "moves/kustomization.yaml": COMPONENT | {"namespace": "prod"},
    "nested/kustomization.yaml": COMPONENT | {"components": ["../moves"]},
    "labels/kustomization.yaml": COMPONENT | {"commonAnnotations": {"a": "b"}},
    "steps/kustomization.yaml": {"resources": ["step.yaml"]},
    "steps/step.yaml": builtin("PatchTransformer", **SET_SELECTOR),
    "merge.yaml": merge_patch(namespaceSelector=OTHER_SELECTOR),
    "ops.json": SET_SELECTOR["patch"],
    "ops.yaml": "- op: remove\n  path: /webhooks/0/namespaceSelector\n",
    "move.yaml": MOVE,
    "moves.yaml": json.dumps([MOVE]),
    "annotate.yaml": builtin(
        "AnnotationsTransformer",
        annotations={"a": "b"},
        fieldSpecs=[{"path": "metadata/annotations", "create": True}],
    ),
    "last.yaml": function_config("last"),
}
# Each leaves an exclusion that was made before it wrong, or takes it away.
HARMFUL = {
    "Component": {"components": ["moves"]},
    "nested Component": {"components": ["nested"]},
    "NamespaceTransformer": {"transformers": ["namespace.yaml"]},
    "inline transformer": {"transformers": [dump([FILES["namespace.yaml"]])]},
    "folder of transformers": {"transformers": ["steps"]},
    "PatchTransformer": {"transformers": ["steps/step.yaml"]},
    "replacements": {"replacements": [MOVE]},
    "replacement in a file": {"replacements": [{"path": "move.yaml"}]},
    "replacements in a file": {"replacements": [{"path": "moves.yaml"}]},
    "merge patch": {"patches": [{"path": "merge.yaml"}]},
    "merge patch with a target": {
        "patches": [
            {
                "patch": merge_patch("any", namespaceSelector=OTHER_SELECTOR),
                "target": {"kind": KIND},
            }
        ]
    },
    "patchesStrategicMerge": {"patchesStrategicMerge": ["merge.yaml"]},
    "JSON patch": {"patches": [SET_SELECTOR]},
    "JSON patch by name": {
        "patches": [SET_SELECTOR | {"target": {"kind": "Val.*", "name": "g.*"}}]
    },
    "JSON patch in a file": {"patches": [{"path": "ops.json", "target": {"kind": KIND}}]},
    "patchesJson6902": {
        "patchesJson6902": [{"path": "ops.json", "target": {"kind": KIND, "name": "guard"}}]
    },
    "JSON patch that moves": {
        "patches": [
            json_patch("/metadata/namespace", "prod", kind="Service|Deployment"),
            json_patch("/webhooks/0/clientConfig/service/namespace", "prod", kind=KIND),
        ]
    },
    "patch after a rename": {
        "patches": [
            json_patch("/metadata/name", "renamed", kind=KIND),
            SET_SELECTOR | {"target": {"kind": KIND, "name": "renamed"}},
        ]
    },
}
HARMLESS = {
    "the guard": {
        "patches": [
            {"patch": dump([{k: v for k, v in configuration().items() if k != "webhooks"}])}
        ]
    },
    "namePrefix and labels": {"namePrefix": "a-", "labels": [{"pairs": {"a": "b"}}]},
    "Component": {"components": ["labels"]},
    "AnnotationsTransformer": {"transformers": ["annotate.yaml"]},
    "timeout": {"patches": [{"patch": merge_patch(timeoutSeconds=3)}]},
    "JSON timeout": {"patches": [json_patch("/webhooks/0/timeoutSeconds", 3, kind=KIND)]},
    "JSON caBundle": {
        "patches": [json_patch("/webhooks/0/clientConfig/caBundle", "YQ==", kind=KIND)]
    },
    "caBundle": {"patches": [{"patch": merge_patch(clientConfig={"caBundle": "YQ=="})}]},
    "another webhook's deletion": {
        "patches": [{"patch": merge_patch(**{"$patch": "delete"}).replace(HOOK, "other")}]
    },
    "one more term": {
        "patches": [json_patch("/webhooks/0/namespaceSelector/matchExpressions/-", TEAM, kind=KIND)]
    },
    "replicas": {"patches": [json_patch("/spec/replicas", 3, kind="Deployment")]},
    "annotations": {"patches": [json_patch("/metadata/annotations", {"a": "b"}, name="guard")]},
    "another configuration": {"patches": [SET_SELECTOR | {"target": {"name": "other"}}]},
    "replacement": {"replacements": [replacement(({"kind": "Service"}, "spec.selector.app"))]},
}


@pytest.fixture(params=["generator", "wrapper"])
def app(request, tmp_path):
    """Gives the folder of a kustomization that has these keys as well."""

    def write(keys, **fields):
        data = {"apiVersion": "v1", "kind": "ConfigMap", "data": {"namespace": "prod"}}
        objects = [*backend(), configuration(webhook(**fields)), data | {"metadata": {"name": "a"}}]
        own = {"generators": ["fn.yaml"]}
        if request.param == "wrapper":
            own = {"helmCharts": [{"name": "guard", "releaseName": "a", "namespace": "guard"}]}
        files = {
            "charts/guard/Chart.yaml": {"apiVersion": "v2", "name": "guard", "version": "1.0.0"},
            "charts/guard/values.yaml": "{}",
            "charts/guard/templates/all.yaml": objects,
            "fn.yaml": function_config(files=["charts/guard/templates/all.yaml"]),
            "kustomization.yaml": own | keys,
        }
        return write_tree(tmp_path, FILES | files)

    return write


def assert_spares_its_backend(built):
    assert exclusions(built) == service_namespaces(built) != {}


@pytest.mark.parametrize("step", HARMFUL)
def test_a_step_that_may_undo_the_fix_fails_and_both_ways_out_work(kustomize, app, step, tmp_path):
    keys = HARMFUL[step]
    assert WAY_OUT in fail(kustomize, "build", *FLAGS, app(keys))
    assert_spares_its_backend(
        succeed(
            "fix-webhooks", "build", app(keys), "--", *EXEC_FLAGS, env=only(kustomize, tmp_path)
        )
    )
    with_last = keys | {"transformers": [*keys.get("transformers", ()), "last.yaml"]}
    assert_spares_its_backend(succeed(kustomize, "build", *FLAGS, app(with_last)))


@pytest.mark.parametrize("step", HARMLESS)
def test_a_harmless_step_passes(kustomize, app, step):
    assert_spares_its_backend(succeed(kustomize, "build", *FLAGS, app(HARMLESS[step])))


def overlay(folder, keys):
    """It lies above the base, so that it can use the same files."""
    base = folder / "base"
    base.mkdir()
    for name in ("charts", "fn.yaml", "kustomization.yaml"):
        (folder / name).rename(base / name)
    return write_tree(folder, {"kustomization.yaml": {"resources": ["base"]} | keys})


@pytest.mark.parametrize(
    "keys", [{"namespace": "prod"}, HARMFUL["JSON patch"]], ids=["namespace", "patch"]
)
def test_an_overlay_counts_too(kustomize, app, keys):
    folder = overlay(app({}), keys)
    assert WAY_OUT in fail(kustomize, "build", *FLAGS, folder)
    assert_spares_its_backend(succeed(kustomize, "build", *FLAGS, folder / "base"))


def test_an_overlay_that_keeps_the_namespace_passes(kustomize, app):
    folder = overlay(app({}), {"namespace": "guard", "namePrefix": "a-"})
    assert exclusions(succeed(kustomize, "build", *FLAGS, folder)) == {"a-guard": ["guard"]}


def test_an_overlays_transformer_covers_its_base(kustomize, app):
    folder = overlay(app(HARMFUL["JSON patch"]), {"namespace": "a", "transformers": ["last.yaml"]})
    assert_spares_its_backend(succeed(kustomize, "build", *FLAGS, folder))


def test_a_transformer_of_ours_does_not_cover_what_follows_it(kustomize, app):
    folder = app({"transformers": ["last.yaml", "steps/step.yaml"]})
    assert WAY_OUT in fail(kustomize, "build", *FLAGS, folder)


def test_a_patch_that_closes_an_open_webhook_is_no_silent_deadlock(kustomize, app, tmp_path):
    folder = app(
        {"patches": [{"patch": merge_patch(failurePolicy="Fail")}]}, failurePolicy="Ignore"
    )
    assert WAY_OUT in fail(kustomize, "build", *FLAGS, folder)
    built = succeed(
        "fix-webhooks", "build", folder, "--", *EXEC_FLAGS, env=only(kustomize, tmp_path)
    )
    assert exclusions(built) == {"guard": ["guard"]}


@pytest.mark.parametrize("as_json", [False, True])
def test_a_patch_may_not_take_away_the_charts_own_exclusion(kustomize, app, as_json):
    def replacing(*namespaces):
        new = selector(term(NAME_LABEL, "NotIn", *namespaces))
        patch = {"patch": merge_patch(namespaceSelector=new)}
        if as_json:
            patch = json_patch("/webhooks/0/namespaceSelector", new, kind=KIND)
        own = selector(term(NAME_LABEL, "NotIn", "guard"))
        return app({"patches": [patch]}, namespaceSelector=own)

    assert WAY_OUT in fail(kustomize, "build", *FLAGS, replacing("cni"))
    built = succeed(kustomize, "build", *FLAGS, replacing("cni", "guard"))
    assert exclusions(built) == {"guard": ["cni", "guard"]}


def test_a_label_that_defeats_the_narrow_exclusion_fails(kustomize, app, tmp_path):
    folder = app({"labels": [{"pairs": {"app": "other"}, "includeSelectors": True}]})
    write_tree(folder, {".fix-webhooks.yaml": function_config(exclusionScope="backend")})
    assert b"changes what spares its backend" in fail(kustomize, "build", *FLAGS, folder)
    built = succeed(
        "fix-webhooks", "build", folder, "--", *EXEC_FLAGS, env=only(kustomize, tmp_path)
    )
    [condition] = configurations(load(built))[0]["webhooks"][0]["matchConditions"]
    assert "other" in condition["expression"]


def test_a_webhook_that_needs_no_exclusion_may_be_moved(kustomize, app):
    folder = app(HARMFUL["replacements"], failurePolicy="Ignore")
    assert exclusions(succeed(kustomize, "build", *FLAGS, folder)) == {"guard": []}


@pytest.mark.parametrize("case", ["component", "patch-replaces-selector"])
def test_case_is_refused(kustomize, case):
    assert WAY_OUT in fail(kustomize, "build", *FLAGS, CASES / "build" / case)


@pytest.mark.parametrize(
    ("directory", "path"), [("", "prod"), ("prod", None), ("charts", "../prod/"), ("/", "absolute")]
)
def test_chart_home_from_any_working_directory(kustomize, directory, path):
    case = CASES / "build/chart-home"
    paths = [case / "prod"] if path == "absolute" else [path] * bool(path)
    built = succeed(kustomize, "build", *FLAGS, ANYWHERE, *paths, cwd=case / directory)
    assert exclusions(built) == service_namespaces(built) == {"demo": ["prod"]}


def test_one_chart_for_two_namespaces_in_one_build(kustomize, tmp_path):
    shutil.copytree(CASES / "build/chart-home", tmp_path / "case")
    both = {"resources": ["../case/prod", "dev"]}
    dev = {"namePrefix": "dev-", "resources": ["../../case"]}
    write_tree(tmp_path, {"both/kustomization.yaml": both, "both/dev/kustomization.yaml": dev})
    done = call(kustomize, "build", *FLAGS, ANYWHERE, tmp_path / "both")
    if succeed(kustomize, "version") < b"v5.8":  # it does not tell helm the namespace
        assert done.returncode == 1 and WAY_OUT in done.stderr
    else:
        assert exclusions(done.stdout) == {"demo": ["prod"], "dev-demo": ["dev"]}


@pytest.mark.parametrize(("word", "seen"), [("no", "disabled"), ('"no"', "ENABLED")])
def test_a_boolean_word_in_values_inline_is_read_as_typed(kustomize, word, seen, tmp_path):
    case = shutil.copytree(CASES / "build/values-no", tmp_path / "case")
    for file in (case / "setting/fn.yaml", case / "native/kustomization.yaml"):
        file.write_text(file.read_text().replace("debug: no", f"debug: {word}"))
    native = succeed(kustomize, "build", "--enable-helm", case / "native")
    assert succeed(kustomize, "build", *EXEC_FLAGS, case / "setting") == native
    assert load(native)[0]["data"] == {"debug": seen}


def test_a_boolean_word_whose_spelling_cannot_be_seen_is_refused(kustomize, tmp_path):
    folder = shutil.copytree(CASES / "build/values-no/setting", tmp_path / "case")
    config = (folder / "fn.yaml").read_text()
    files = {"a/fn.yaml": config, "a/kustomization.yaml": {"resources": ["fn.yaml"]}}
    write_tree(folder, files | {"kustomization.yaml": {"generators": ["a"]}})
    assert b"valuesInline.debug is no" in fail(kustomize, "build", *EXEC_FLAGS, folder)
