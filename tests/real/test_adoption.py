"""The hook and the action, as docs/ci.md uses them."""

import re
import shutil

import pytest
import yaml

from ..support import BIN, CASES, ROOT
from .tools import call, succeed

HOOK_CONFIG, WORKFLOW = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text())
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
DEADLOCK = CASES / "check/stray-template/deadlock.yaml"


def repository(folder):
    folder.mkdir(exist_ok=True)
    succeed("git", "init", "--quiet", folder)
    return folder


def test_pre_commit_runs_the_hook_from_a_clone(tmp_path):
    clone, user = repository(tmp_path / "clone"), repository(tmp_path / "user")
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, clone)
    shutil.copytree(ROOT / "function", clone / "function", ignore=lambda *_: ["__pycache__"])
    succeed("git", "add", ".", cwd=clone)
    succeed(
        "git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m.", cwd=clone
    )
    revision = succeed("git", "rev-parse", "HEAD", cwd=clone).decode().strip()
    config = HOOK_CONFIG.replace("URL", str(clone)).replace("TAG", revision)
    (user / ".pre-commit-config.yaml").write_text(config)

    def commit(file):
        (user / file).parent.mkdir()
        shutil.copy(DEADLOCK, user / file)
        succeed("git", "add", ".", cwd=user)
        return call("pre-commit", "run", cwd=user, env={"PRE_COMMIT_HOME": str(tmp_path / "cache")})

    excluded = commit("vendor/guard.yaml")
    assert excluded.returncode == 0 and b"Passed" in excluded.stdout, excluded.stdout
    failed = commit("apps/guard.yaml")
    assert failed.returncode == 1
    assert b"error [self-deadlock] apps/guard.yaml" in failed.stdout


@pytest.mark.parametrize(("key", "is_accepted"), [("build:", True), ("built:", False)])
def test_actionlint_holds_a_workflow_to_the_inputs(key, is_accepted, tmp_path):
    shutil.copy(ROOT / "action.yml", repository(tmp_path))
    (tmp_path / ".github/workflows").mkdir(parents=True)
    workflow = WORKFLOW.replace("OWNER/fix-webhooks@TAG", "./").replace("build:", key)
    (tmp_path / ".github/workflows/check.yml").write_text(workflow)
    done = call("actionlint", cwd=tmp_path)
    assert (done.returncode == 0) == is_accepted, done.stdout


def run_action(folder, **inputs):
    step = ACTION["runs"]["steps"][-1]
    values = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | inputs
    env = {key: values[re.search(r"inputs\.(\S+)", text)[1]] for key, text in step["env"].items()}
    runner = folder / ".runner"
    if not runner.exists():
        runner.mkdir()
        (runner / "fix-webhooks").symlink_to(BIN.parent)
    env["RUNNER_TEMP"] = str(runner)
    return call("bash", "-eo", "pipefail", "-c", step["run"], cwd=folder, env=env)


def test_the_script_of_the_action(tmp_path):
    odd = "-a $(touch run)"
    shutil.copytree(CASES / "check/unrendered", tmp_path / odd)
    plain = run_action(tmp_path)
    assert plain.returncode == 0 and b"title=not-rendered" in plain.stdout
    assert run_action(tmp_path, **{"fail-on": "warning"}).returncode == 1
    built = run_action(tmp_path, paths=f"{odd}\n\n", build="true")
    assert built.returncode == 1
    assert f"::error file={odd}/kustomization.yaml,title=self-deadlock::".encode() in built.stdout
    assert run_action(tmp_path, exclude=f"other\n{odd}\n", build="true").returncode == 0
    assert run_action(tmp_path, build="yes").returncode == 2
    assert not (tmp_path / "run").exists()
