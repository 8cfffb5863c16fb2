import pytest

from ..real.test_patch import assert_patches_equal_the_fix, flux_build, without_flux_labels
from ..support import command, findings, load, output
from .test_corpus import NAMES, fixed, original


@pytest.mark.parametrize("name", NAMES)
def test_patches_equal_the_fix(name, kustomize, tmp_path):
    manifests = original(name)
    if {"duplicate", "repeated-key"} & {
        found["tags"]["rule"] for found in findings(stdin=manifests)
    }:
        done = command("patch", "--for=kustomize", stdin=manifests)
        assert (done.exit_code, done.stdout) == (1, b"")
        assert "--write" in done.stderr
    elif fixed(name).stdout == manifests:
        assert load(output("patch", "--for=kustomize", stdin=manifests)) == []
    else:
        built = assert_patches_equal_the_fix(kustomize, tmp_path, manifests)
        (tmp_path / "all.yaml").write_bytes(manifests)
        [patches] = load(output("patch", "--for=kustomize", stdin=manifests))
        assert without_flux_labels(flux_build(tmp_path, patches)) == without_flux_labels(
            load(built)
        )
