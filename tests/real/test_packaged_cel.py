"""The container and the static executable evaluate match conditions."""

from ..support import CASES
from .test_packages import bare_image, image, podman, static
from .tools import call

__all__ = ["bare_image", "image", "podman", "static"]

SPARED = (CASES / "exclusion/condition-spares.yaml").read_bytes()
ON_HOST_NETWORK = (CASES / "exclusion/host-network.yaml").read_bytes()


def test_the_static_executable_is_under_30_mb(static):
    assert static.stat().st_size < 30_000_000


def test_the_static_executable_loads_its_large_modules_without_a_libc(podman, bare_image):
    run = "--user=999", bare_image, "fix-webhooks", "--set=exclusionScope=backend"
    assert podman.run(*run, stdin=SPARED) == SPARED
    assert b"request.namespace == 'widgets'" in podman.run(*run, stdin=ON_HOST_NETWORK)


def test_the_image_evaluates_a_condition_from_bytecode(podman, image):
    traced = "run", "--rm", "-i", "--network=none", "--read-only", "--env=PYTHONVERBOSE=1", image
    done = call("podman", *traced, stdin=SPARED, env=podman.env)
    assert done.stdout == SPARED
    log = done.stderr.decode().splitlines()
    loaded = [line for line in log if line.startswith("# code object from")]
    assert any("/model/__pycache__/cel." in line for line in loaded)
    assert [line for line in loaded if not line.endswith(".pyc'")] == []
