import pytest

from ..support import (
    EXAMPLES,
    ROOT,
    configuration,
    configurations,
    dump,
    excluded,
    findings,
    load,
    webhook,
)
from .expectations import assert_fixed, replicas
from .tools import EXEC_FLAGS, call, succeed

BUILDS = {
    "transformer-files": (["sensor", "scanner"], None),
    "transformer-resources": (["sensor"], "security"),
    "generator": (["sensor", "scanner"], None),
    "generator-namespace": (["sensor", "scanner"], "security"),
    "base-and-overlay/base": (["scanner"], None),
    "base-and-overlay/prod": (["scanner"], "security"),
    "helm-charts-setting": (["scanner"], None),
}


def test_every_example_has_a_readme_and_a_test():
    tests = "".join(path.read_text() for path in (ROOT / "tests/real").glob("test_*.py"))
    for example in filter(lambda path: path.is_dir(), EXAMPLES.iterdir()):
        assert (example / "README.md").exists()
        assert f'"{example.name}' in tests


@pytest.mark.parametrize("example", BUILDS)
def test_example_builds(kustomize, example):
    charts, namespace = BUILDS[example]
    built = succeed(kustomize, "build", *EXEC_FLAGS, EXAMPLES / example)
    assert_fixed(built, *charts, namespace=namespace)


def test_the_guard_catches_a_missing_flag(kustomize):
    done = call(kustomize, "build", "--enable-alpha-plugins", EXAMPLES / "generator")
    assert done.returncode != 0
    assert b"MutatingWebhookConfiguration" in done.stderr


def test_a_transformers_own_namespace_does_not_move_its_files(kustomize, examples):
    with open(examples / "transformer-files/kustomization.yaml", "a") as file:
        file.write("namespace: security\n")
    built = succeed(kustomize, "build", *EXEC_FLAGS, examples / "transformer-files")
    assert_fixed(built, "sensor", "scanner")


def test_a_generator_with_a_namespace_and_a_transformer(kustomize, examples):
    folder = examples / "generator-namespace"
    again = (examples / "transformer-resources/fix-webhooks.yaml").read_text()
    (folder / "again.yaml").write_text(again.replace("name: fix-webhooks", "name: again"))
    with open(folder / "kustomization.yaml", "a") as file:
        file.write("transformers: [again.yaml]\nnameSuffix: -x\n")
    built = succeed(kustomize, "build", *EXEC_FLAGS, folder)
    assert [excluded(c["webhooks"][0]) for c in configurations(load(built))] == [["security"]] * 2


def test_check_finds_an_exclusion_that_a_later_build_left_stale(kustomize, examples):
    overlay = examples / "base-and-overlay/prod"
    base = succeed(kustomize, "build", *EXEC_FLAGS, overlay.parent / "base")
    (overlay / "base.yaml").write_bytes(base)
    (overlay / "kustomization.yaml").write_text("namespace: security\nresources: [base.yaml]\n")
    built = succeed(kustomize, "build", overlay)
    assert "stale-exclusion" in {found["tags"]["rule"] for found in findings(stdin=built)}


def test_an_error_fails_the_build_and_is_shown(kustomize, examples):
    with open(examples / "generator/fix-webhooks.yaml", "a") as file:
        file.write("  selfExclusion: never\n  check: true\n")
    done = call(kustomize, "build", *EXEC_FLAGS, examples / "generator")
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"[self-deadlock]" in done.stderr


def fn_run(kustomize, folder, *settings):
    succeed(
        kustomize,
        "fn",
        "run",
        folder,
        "--enable-exec",
        "--exec-path",
        "fix-webhooks",
        "--",
        *settings,
    )


def test_fn_run_example(kustomize, examples):
    folder = examples / "fn-run"
    assert b"already registered id" in call(kustomize, "build", folder).stderr
    fn_run(kustomize, folder, "excludeNamespaces=kube-system")
    objects = load(succeed(kustomize, "build", folder))
    found = [excluded(config["webhooks"][0]) for config in configurations(objects)]
    assert found == [["sensor-system", "kube-system"], ["scanner-system"]]
    assert replicas(objects) == {"sensor": 2, "scanner": 2}


def test_fn_run_over_bases_patches_and_environments(kustomize, tmp_path):
    def own(policy, namespace):
        return dump([configuration(webhook(namespace=namespace, failurePolicy=policy), name="own")])

    patch = configuration({"name": "hook.example.com", "timeoutSeconds": 3})
    resources = "resources: [../base, own.yaml]\n"
    files = {
        "base/kustomization.yaml": "resources:\n- plain.yaml\n- hook.yaml\n- other.yaml\n",
        "base/plain.yaml": dump([configuration(webhook())]),
        "base/hook.yaml": dump([configuration(annotations={"helm.sh/hook": "post-delete"})]),
        "base/other.yaml": "apiVersion: v1\nkind: A\nmetadata:\n  name: a\nmode: 0755\nx: on\n",
        "base/values.yaml": "mode: 0755 # octal\nenabled: on\n",
        "prod/kustomization.yaml": resources + "patches:\n- path: patch.yaml\n",
        "prod/patch.yaml": dump([patch]),
        "prod/own.yaml": own("Fail", "prod"),
        "staging/kustomization.yaml": resources + "patchesStrategicMerge: [patch.yaml]\n",
        "staging/patch.yaml": dump([patch]),
        "staging/own.yaml": own("Ignore", "staging"),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    fn_run(kustomize, tmp_path)

    after = {str(p.relative_to(tmp_path)): p.read_text() for p in tmp_path.rglob("*.yaml")}
    assert files.keys() - after.keys() == {"base/hook.yaml"}
    changed = {name for name in after if load(after[name]) != load(files[name])}
    assert changed == {"base/kustomization.yaml", "base/plain.yaml", "prod/own.yaml"}
    assert all(after[name] == files[name] for name in ("base/other.yaml", "base/values.yaml"))
    for environment, own_exclusion in (("prod", ["prod"]), ("staging", [])):
        built = configurations(load(succeed(kustomize, "build", tmp_path / environment)))
        assert [excluded(config["webhooks"][0]) for config in built] == [["guard"], own_exclusion]
        assert built[0]["webhooks"][0]["timeoutSeconds"] == 3
