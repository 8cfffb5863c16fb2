"""`kustomize fn run` rewrites and deletes the user's files, so it must lose none."""

import os
import random
import shutil

import pytest

from ..checks.helpers import write
from ..support import CASES, configuration, configurations, excluded, load, resource, webhook
from .tools import call, succeed

FLAGS = ["--enable-exec", "--exec-path", "fix-webhooks"]
SOUND = webhook(failurePolicy="Ignore")
HOOK = {"helm.sh/hook": "pre-upgrade", "helm.sh/hook-delete-policy": "hook-succeeded"}


def contents(folder):
    files = (path for path in folder.rglob("*") if not path.is_dir())
    return {str(path.relative_to(folder)): load(path.read_text()) for path in files}


def fn_run(kustomize, folder, *, from_inside=True):
    where = (".", folder) if from_inside else (folder, folder.parent)
    return call(kustomize, "fn", "run", where[0], *FLAGS, cwd=where[1])


@pytest.mark.parametrize("from_inside", [True, False])
@pytest.mark.parametrize("name", sorted(path.name for path in (CASES / "fn-run").iterdir()))
def test_patches_are_left_alone(kustomize, name, from_inside, tmp_path):
    folder = shutil.copytree(CASES / "fn-run" / name, tmp_path / name)
    before = contents(folder), succeed(kustomize, "build", folder)
    assert fn_run(kustomize, folder, from_inside=from_inside).returncode == 0
    assert (contents(folder), succeed(kustomize, "build", folder)) == before


@pytest.mark.parametrize("listed", [None, "link.yaml", "target.yaml"])
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_linked_file_is_fixed_and_kept(kustomize, link, listed, tmp_path):
    write(tmp_path, {"target.yaml": [configuration(webhook()), configuration(annotations=HOOK)]})
    link(tmp_path / "target.yaml", tmp_path / "link.yaml")
    if listed:
        write(tmp_path, {"kustomization.yaml": [{"resources": [listed]}]})
    assert fn_run(kustomize, tmp_path).returncode == 0
    for name in ("link.yaml", "target.yaml"):
        [config] = contents(tmp_path)[name]
        assert excluded(config["webhooks"][0]) == ["guard"]


def test_plain_copies_with_no_kustomization_merge_and_name_the_emptied_file(kustomize, tmp_path):
    write(tmp_path, {f"{n}.yaml": [configuration(SOUND | {"name": f"{n}.a.io"})] for n in "ab"})
    done = fn_run(kustomize, tmp_path)
    [(name, [merged])] = contents(tmp_path).items()
    assert (name, len(merged["webhooks"])) == ("a.yaml", 2)
    assert b"b.yaml: the merge emptied this file" in done.stderr


def test_equal_environments_are_each_merged(kustomize, tmp_path):
    copies = {"a": [configuration(SOUND)], "b": [configuration(SOUND, annotations=HOOK)]}
    write(tmp_path, {f"{env}/{n}.yaml": copies[n] for env in ("dev", "prod") for n in copies})
    assert fn_run(kustomize, tmp_path).returncode == 0
    assert contents(tmp_path).keys() == {"dev/a.yaml", "prod/a.yaml"}


def test_a_file_that_cannot_be_unlisted_is_not_deleted(kustomize, tmp_path):
    files = {"a.yaml": [configuration(SOUND)], "b.yaml": [configuration(SOUND, annotations=HOOK)]}
    write(tmp_path, files := files | {"Kustomization": [{"resources": list(files)}]})
    done = fn_run(kustomize, tmp_path)
    assert (done.returncode, contents(tmp_path)) == (1, files)
    assert b"--write" in done.stderr


def random_tree(rng, root):
    """Kustomizations with no duplicate and nothing to fix, among files that they do not list."""
    folders = ["base", *rng.sample(["prod", "base/dev"], rng.randint(0, 2))]
    for folder in folders:
        own = folder.replace("/", "-")
        config, data = configuration(SOUND, name=own), resource("v1", "ConfigMap", own)
        patch = configuration({"name": SOUND["name"], "timeoutSeconds": 3}, name=own)
        files = {"hook.yaml": [config], "data.yaml": [data]}
        kustomization = {"resources": [*files, *["../base"] * (folder == "prod")]}
        if rng.random() < 0.5:
            files["patches/used.yaml"] = [patch]
            kustomization["patches"] = [{"path": "patches/used.yaml"}]
        strays = [[patch], [config], [configuration(webhook(), name=own, namespace="a")], [data]]
        strays.append(
            [configuration(SOUND, name=own, annotations={"helm.sh/hook": "post-install"})]
        )
        for index, stray in enumerate(rng.sample(strays, rng.randint(1, 4))):
            files[f"{rng.choice(['', 'old/', 'patches/'])}{rng.choice('az')}{index}.yaml"] = stray
        name = rng.choice(["kustomization.yaml", "kustomization.yml", "Kustomization"])
        write(root / folder, files | {name: [kustomization]})
        if rng.random() < 0.5:
            (root / folder / f"{rng.choice('az')}-link.yaml").symlink_to(rng.choice(list(files)))
    return folders


@pytest.mark.parametrize("seed", range(25))
def test_a_sound_tree_keeps_its_files_and_its_builds(kustomize, seed, tmp_path):
    rng = random.Random(seed)
    folders = random_tree(rng, tmp_path)

    def state():
        return contents(tmp_path), [succeed(kustomize, "build", tmp_path / f) for f in folders]

    before = state()
    assert configurations(load(before[1][0]))
    done = fn_run(kustomize, tmp_path, from_inside=rng.random() < 0.5)
    assert done.returncode == 0, done.stderr
    assert state() == before
