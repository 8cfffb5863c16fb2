"""The real Kustomize and Flux apply what `patch` writes."""

import pytest

from ..support import (
    CASES,
    backend,
    command,
    configuration,
    dump,
    load,
    output,
    resource,
    selector,
    term,
    webhook,
)
from .api_server import collection_of, path_of, wait_for
from .tools import call, succeed

INJECTED = {"cert-manager.io/inject-ca-from": "a/b"}


def build(kustomize, folder, manifests, more=b""):
    (folder / "all.yaml").write_bytes(manifests)
    (folder / "kustomization.yaml").write_bytes(b"resources: [all.yaml]\n" + more)
    return call(kustomize, "build", folder)


def assert_patches_equal_the_fix(kustomize, folder, manifests, *flags):
    patches = output("patch", "--for=kustomize", *flags, stdin=manifests)
    patched = build(kustomize, folder, manifests, patches)
    assert patched.returncode == 0, patched.stderr
    if load(patches):
        assert load(patched.stdout) == load(
            build(kustomize, folder, output(*flags, stdin=manifests)).stdout
        )
    else:
        assert output(*flags, stdin=manifests) == manifests
    return patched.stdout


def flux_build(folder, patches):
    """Builds all.yaml in `folder` under a Flux Kustomization with those patches."""
    (folder / "kustomization.yaml").write_text("resources: [all.yaml]\n")
    spec = {"interval": "1m", "prune": True, "sourceRef": {"kind": "GitRepository", "name": "a"}}
    sync = resource(
        "kustomize.toolkit.fluxcd.io/v1", "Kustomization", "a", "a", spec=spec | patches
    )
    (folder / "sync").write_text(dump([sync]))
    flags = ["--dry-run", "-n", "a", f"--path={folder}", f"--kustomization-file={folder}/sync"]
    return load(succeed("flux", "build", "kustomization", "a", *flags))


def without_flux_labels(objects):
    for obj in objects:
        labels = obj["metadata"].pop("labels", None) or {}
        if own := {k: v for k, v in labels.items() if "fluxcd.io" not in k}:
            obj["metadata"]["labels"] = own
    return sorted(objects, key=lambda obj: (obj["kind"], str(obj["metadata"])))


OWN_TERM = term("kubernetes.io/metadata.name", "NotIn", "kube-system")
INSTALLS = {
    "no selector": [configuration(webhook(), namespace="a")],
    "null fields": [configuration(webhook(namespaceSelector=None), annotations=None)],
    "a term to extend": [configuration(webhook(namespaceSelector=selector(OWN_TERM)))],
    "labels": [configuration(webhook(namespaceSelector={"matchLabels": {}}), name="a.b")],
    "a placeholder": [
        configuration(webhook("a.b.c", ca=""), webhook(ca="Cg=="), annotations=INJECTED)
    ],
    "a hook": [
        configuration(webhook(namespace="no"), annotations={"helm.sh/hook": "post-install"})
    ],
    **{path.stem: load(path.read_text()) for path in sorted((CASES / "endpoints").iterdir())},
    "opted in": load((CASES / "exclusion/opted-in-namespace.yaml").read_text()),
}


@pytest.mark.parametrize("name", INSTALLS)
def test_patches_equal_the_fix(kustomize, name, tmp_path):
    flags = ["--set=platform=aks", "--set=promoteHooks=true", "--set=target=config-sync"]
    assert_patches_equal_the_fix(kustomize, tmp_path, dump(INSTALLS[name]).encode(), *flags)


@pytest.mark.parametrize(
    "upgrade",
    [
        [webhook("new.example.com"), webhook()],
        [webhook(namespace="other")],
        [webhook(namespaceSelector=selector(OWN_TERM))],
    ],
    ids=["a webhook moves", "the backend moves", "a selector appears"],
)
def test_a_chart_upgrade_fails_the_build(kustomize, upgrade, tmp_path):
    patches = output("patch", "--for=kustomize", stdin=[configuration(webhook())])
    done = build(kustomize, tmp_path, dump([configuration(*upgrade)]).encode(), patches)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"test" in done.stderr


def test_flux_applies_a_releases_patches_to_the_copy_that_they_are_for(tmp_path):
    hook = configuration(webhook(namespace="other"), annotations={"helm.sh/hook": "post-install"})
    copies = [configuration(webhook()), hook]
    done = command("patch", "--for=flux", stdin=[*backend(), *copies])
    assert "may not reach it" in done.stderr
    [renderer] = load(done.stdout)[0]["spec"]["postRenderers"]
    for copy in copies:
        (tmp_path / "all.yaml").write_text(dump([copy]))
        assert without_flux_labels(flux_build(tmp_path, renderer["kustomize"])) == load(
            output(stdin=[copy])
        )


def test_the_release_validates_against_fluxs_crd(server, tmp_path):
    exported = load(succeed("flux", "install", "--export", "--components=helm-controller"))
    [crd] = [obj for obj in exported if obj["metadata"]["name"].startswith("helmreleases.")]
    server.apply(crd)
    chart = {"spec": {"chart": "a", "sourceRef": {"kind": "HelmRepository", "name": "a"}}}
    release = resource(
        "helm.toolkit.fluxcd.io/v2",
        "HelmRelease",
        "a",
        "default",
        spec={"interval": "1m", "chart": chart},
    )
    (tmp_path / "release.yaml").write_text(dump([release]))
    output(
        "patch", "--for=flux", "--into", tmp_path / "release.yaml", stdin=INSTALLS["a placeholder"]
    )
    [release] = load((tmp_path / "release.yaml").read_text())
    url = collection_of(release)
    wait_for(lambda: "Established" in str(server.must("GET", path_of(crd))["status"]), "the CRD")
    stored = server.must("POST", f"{url}?dryRun=All&fieldValidation=Strict", release)
    assert stored["spec"]["postRenderers"] == release["spec"]["postRenderers"] != []
