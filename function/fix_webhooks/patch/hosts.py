"""Where patches go."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from ..krm import Field, KubeObject
from ..model.file_tree import KUSTOMIZATION_FILES

MARKER = "# Written by `fix-webhooks patch`, which also replaces it.\n"


def is_ours(entry: Field) -> bool:
    return entry.is_mapping and entry["patch"].text().startswith(MARKER)


@dataclass(frozen=True)
class Home:
    """A kind of object that holds patches."""

    fits: Callable[[KubeObject], bool]
    patches: Callable[[Field], Field]  # from the object to the list
    namespace: tuple[str, ...] = ()  # the field that moves the objects after the patches
    prefixes: tuple[str, ...] = ()  # the mapping with namePrefix and nameSuffix
    is_helm_release: bool = False  # then Helm copes with duplicates, and may not show its hooks


@dataclass(frozen=True)
class Host:
    homes: tuple[Home, ...]  # the first gives the printed fragment its shape
    homes_name: str


def _is_kustomization(obj: KubeObject) -> bool:
    if obj.kind:
        return obj.kind in ("Kustomization", "Component") and obj.group in (
            "kustomize.config.k8s.io",
            "",
        )
    return os.path.basename(obj.file) in KUSTOMIZATION_FILES


def _post_renderers_patches(release: Field) -> Field:
    """In the post-renderer that has our patches, or else in a new last one."""
    renderers = release["spec"]["postRenderers"]
    for renderer in renderers.items():
        if any(map(is_ours, renderer["kustomize"]["patches"].items())):
            return renderer["kustomize"]["patches"]
    renderers.append({"kustomize": {"patches": []}})
    return renderers[-1]["kustomize"]["patches"]


_FLUX_KUSTOMIZATION = Home(
    lambda obj: (obj.group, obj.kind) == ("kustomize.toolkit.fluxcd.io", "Kustomization"),
    lambda root: root["spec"]["patches"],
    ("spec", "targetNamespace"),
    ("spec",),
)
_HELM_RELEASE = Home(
    lambda obj: (obj.group, obj.kind) == ("helm.toolkit.fluxcd.io", "HelmRelease"),
    _post_renderers_patches,
    is_helm_release=True,
)
KUSTOMIZATION = Home(_is_kustomization, lambda root: root["patches"], ("namespace",))
HOSTS = {
    "kustomize": Host((KUSTOMIZATION, _FLUX_KUSTOMIZATION), "kustomization"),
    "flux": Host((_HELM_RELEASE, _FLUX_KUSTOMIZATION), "HelmRelease or Flux Kustomization"),
}
