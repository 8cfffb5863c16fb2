"""All that differs between the GitOps tools."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..krm import KubeObject
from ..model.text import literal_regex
from .change import Change
from .expressions import jq_expressions, jq_for_any_object, json_pointers

_FLEET_KEYS = {
    *("correctDrift", "defaultNamespace", "deleteCRDResources", "deleteNamespace", "dependsOn"),
    *("diff", "helm", "ignore", "imageScans", "keepResources", "kustomize", "labels", "name"),
    *("namespace", "namespaceAnnotations", "namespaceLabels", "overrideTargets", "paused"),
    *("rolloutStrategy", "serviceAccount", "targetCustomizations", "targets", "yaml"),
}


@dataclass(frozen=True)
class Home:
    """An object that `--into` accepts."""

    fits: Callable[[KubeObject], bool]
    path: tuple[str, ...]  # of the rules in it
    caveat: Callable[[KubeObject], str] = lambda _: ""


@dataclass(frozen=True)
class Tool:
    target: Callable[[Change], dict[str, Any]]
    fields: Callable[[Change], list[str]]
    fields_key: str
    homes: tuple[Home, ...]  # the first gives the printed fragment its shape
    homes_name: str
    selects_by_value: bool = False  # else only by index
    sees_empty_fields: bool = True
    adds_finalizers: bool = False
    covers_every_app: bool = False  # its rules are by kind, as YAML strings in a ConfigMap
    home_may_be_empty: bool = False


def _present(**fields: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _argocd_target(change: Change) -> dict[str, Any]:
    obj = change.obj
    return {"group": obj.group} | _present(kind=obj.kind, name=obj.name, namespace=change.namespace)


def _fleet_target(change: Change) -> dict[str, Any]:
    obj = change.obj
    return _present(
        apiVersion=obj.api_version, kind=obj.kind, name=obj.name, namespace=change.namespace
    )


def _flux_target(change: Change) -> dict[str, Any]:
    return {"target": {k: literal_regex(v) for k, v in _argocd_target(change).items() if v}}


def _is(group: str, kind: str) -> Callable[[KubeObject], bool]:
    return lambda obj: (obj.group, obj.kind) == (group, kind)


def _is_fleet_yaml(obj: KubeObject) -> bool:
    """It has no kind, and neither has a values file or many a kustomization."""
    name = os.path.basename(obj.file).lower()
    has_its_keys = _FLEET_KEYS.issuperset(obj.root.keys())
    is_named_otherwise = name.startswith(("kustomization", "values", "chart."))
    return not obj.kind and (name.startswith("fleet.") or (has_its_keys and not is_named_otherwise))


def _helm_release_caveat(release: KubeObject) -> str:
    is_off = release["spec"].at("driftDetection", "mode").text() in ("", "disabled")
    return "the rules take effect once spec.driftDetection.mode is enabled" if is_off else ""


def _flux_kustomization_caveat(_: KubeObject) -> str:
    return (
        "spec.ignore needs kustomize-controller 1.9, and older ones reject the object. "
        "A field that is ignored there also stops following git"
    )


TOOLS = {
    "argocd": Tool(
        _argocd_target,
        jq_expressions,
        "jqPathExpressions",
        (
            Home(_is("argoproj.io", "Application"), ("spec", "ignoreDifferences")),
            Home(
                _is("argoproj.io", "ApplicationSet"),
                ("spec", "template", "spec", "ignoreDifferences"),
            ),
        ),
        "Application or ApplicationSet",
        selects_by_value=True,
        adds_finalizers=True,
    ),
    "argocd-cm": Tool(
        _argocd_target,
        lambda change: [jq_for_any_object(change, each) for each in jq_expressions(change)],
        "jqPathExpressions",
        (Home(lambda obj: (obj.kind, obj.name) == ("ConfigMap", "argocd-cm"), ("data",)),),
        "ConfigMap named argocd-cm",
        selects_by_value=True,
        adds_finalizers=True,
        covers_every_app=True,
    ),
    "fleet": Tool(
        _fleet_target,
        json_pointers,
        "jsonPointers",
        (Home(_is_fleet_yaml, ("diff", "comparePatches")),),
        "fleet.yaml document",
        sees_empty_fields=False,
        home_may_be_empty=True,
    ),
    "flux": Tool(
        _flux_target,
        json_pointers,
        "paths",
        (
            Home(
                _is("helm.toolkit.fluxcd.io", "HelmRelease"),
                ("spec", "driftDetection", "ignore"),
                _helm_release_caveat,
            ),
            Home(
                _is("kustomize.toolkit.fluxcd.io", "Kustomization"),
                ("spec", "ignore"),
                _flux_kustomization_caveat,
            ),
        ),
        "HelmRelease or Flux Kustomization",
    ),
}
