"""The wheel, the git URL, the container and the static executable."""

import shutil
import sys
from pathlib import Path

import pytest

from fix_webhooks import __version__

from ..support import EXAMPLES, ROOT
from .containers import Podman
from .expectations import assert_fixed
from .tools import call, succeed, tool, versions

IMAGE = f"fix-webhooks:{__version__}"
RENDERED = EXAMPLES / "transformer-files/rendered"
CONFIG_SYNC_FLAGS = [
    "--enable-alpha-plugins",
    "--enable-exec",
    "--enable-helm",
    "--load-restrictor=LoadRestrictionsNone",
]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(source, tmp_path):
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT)
        [target] = tmp_path.glob("*.whl")
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    succeed(tmp_path / "venv/bin/pip", "install", target)
    fixed = succeed(tmp_path / "venv/bin/fix-webhooks", "--set=check=true", RENDERED, cwd=tmp_path)
    assert_fixed(fixed, "sensor", "scanner")
    path = {"PATH": str(Path(tool("helm")).parent) + ":" + str(Path(tool("kustomize")).parent)}
    built = succeed(
        tmp_path / "venv/bin/fix-webhooks", "build", EXAMPLES / "helm-command", env=path
    )
    assert_fixed(built, "sensor", "scanner")


@pytest.fixture(scope="module")
def podman(tmp_path_factory):
    return Podman(tmp_path_factory.mktemp("podman"))


@pytest.fixture(scope="module")
def image(podman):
    podman.build_project(IMAGE)
    return IMAGE


def test_image_runs_read_only_from_bytecode(podman, image):
    hardened = ["--read-only", "--read-only-tmpfs=false", "--user=nobody", "--cap-drop=all"]
    manifests = (RENDERED / "sensor.yaml").read_bytes()
    assert_fixed(podman.run(*hardened, image, "--set=check=true", stdin=manifests), "sensor")
    traced = ["run", "--rm", "-i", "--network=none", "--env=PYTHONVERBOSE=1", *hardened, image]
    log = call(
        "podman", *traced, "--set=check=true", stdin=manifests, env=podman.env
    ).stderr.decode()
    loaded = [line for line in log.splitlines() if line.startswith("# code object from")]
    assert loaded
    assert [line for line in loaded if not line.endswith(".pyc'")] == []


def test_kustomize_runs_the_image(kustomize, podman, image, examples):
    folder = examples / "container"
    assert image in (folder / "fix-webhooks.yaml").read_text()
    build = [kustomize, "build", "--enable-alpha-plugins", folder]
    assert_fixed(succeed(*build, env=podman.env), "scanner")

    (folder / "kustomization.yaml").write_text("namespace: a\ngenerators: [fix-webhooks.yaml]\n")
    assert_fixed(succeed(*build, env=podman.env), "scanner", namespace="a")

    succeed(kustomize, "fn", "run", examples / "fn-run", "--image", image, env=podman.env)
    assert_fixed(succeed(kustomize, "build", examples / "fn-run"), "sensor", "scanner")


def test_kubectl_runs_the_image(podman, image):
    build = ["kubectl", "kustomize", "--enable-alpha-plugins", EXAMPLES / "container"]
    assert_fixed(succeed(*build, env=podman.env), "scanner")


def test_kpt_runs_the_image(podman, image, examples):
    kptfile = examples / "kpt/Kptfile"
    kptfile.write_text(kptfile.read_text().replace(image, f"localhost/{image}"))
    render = ["kpt", "fn", "render", kptfile.parent, "--image-pull-policy=never"]
    succeed(*render, env=podman.env | {"KPT_FN_RUNTIME": "podman"})
    assert_fixed((examples / "kpt/scanner.yaml").read_text(), "scanner")


@pytest.fixture(scope="module")
def static():
    succeed("make", "static", cwd=ROOT)
    return ROOT / "dist/fix-webhooks"


@pytest.fixture(scope="module")
def bare_image(podman, static, tmp_path_factory):
    """Like Config Sync's renderer: Kustomize, helm and /tmp, with no libc or shell."""
    root = tmp_path_factory.mktemp("bare")
    root.chmod(0o755)
    (root / "bin").mkdir()
    (root / "tmp").mkdir()
    (root / "tmp").chmod(0o1777)
    for name, path in {"kustomize": versions("kustomize")[-1], "helm": "helm"}.items():
        shutil.copy(tool(path), root / "bin" / name)
    shutil.copy(static, root / "bin")
    for name in ("helm", "kustomize"):
        (root / f"bin/fix-webhooks-{name}").symlink_to("fix-webhooks")
    podman.import_folder(root, "localhost/fix-webhooks-bare")
    return "localhost/fix-webhooks-bare"


def test_static_executable_under_config_syncs_flags(podman, bare_image, static, examples, tmp_path):
    shutil.copy(static, examples / "config-sync-in-cluster")
    hydrated = tmp_path / "hydrated"
    hydrated.mkdir()
    hydrated.chmod(0o777)
    podman.run(
        *("--user=65533", "--cap-drop=all", f"-v={examples}:/repo:ro", f"-v={hydrated}:/out"),
        *(bare_image, "kustomize", "build", "/repo/config-sync-in-cluster"),
        *(*CONFIG_SYNC_FLAGS, "--output", "/out"),
    )
    assert_fixed("---\n".join(path.read_text() for path in hydrated.iterdir()), "scanner")


def test_static_executable_as_the_wrapper(podman, bare_image):
    built = podman.run(
        *("--user=999", f"-v={EXAMPLES}:/repo:ro", bare_image, "kustomize", "build"),
        *("--enable-helm", "--helm-command=fix-webhooks-helm", "/repo/helm-command"),
    )
    assert_fixed(built, "sensor", "scanner")


@pytest.mark.parametrize("program", ["fix-webhooks", "fix-webhooks-kustomize"])
def test_static_executable_builds(podman, bare_image, program):
    mounted = ["--user=999", f"-v={EXAMPLES}:/repo:ro", bare_image]
    assert_fixed(podman.run(*mounted, program, "build", "/repo/helm-command"), "sensor", "scanner")
    assert podman.run(*mounted, "fix-webhooks-kustomize", "version").startswith(b"v5")


@pytest.mark.parametrize("arguments", [["check"], ["explain"], ["drift", "--for=flux"], ["--diff"]])
def test_static_executable_has_every_command(static, arguments):
    frozen, source = (call(program, *arguments, RENDERED) for program in (static, "fix-webhooks"))
    assert (frozen.returncode, frozen.stdout) == (source.returncode, source.stdout)
    assert frozen.stdout and frozen.stderr == source.stderr
