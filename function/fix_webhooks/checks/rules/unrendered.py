"""What the input names, and `check` did not look into."""

import os
import re
from collections.abc import Iterator
from shlex import quote

from ...krm import Field, KubeObject, Place, Result
from ...model.coverage import coverage_of
from ...model.file_tree import KUSTOMIZATION_FILES, LISTING_KEYS
from ...settings import KIND
from ..rule import FileHit, Hit, rule
from ..survey import Survey

_REMOTE = re.compile(r"://|^git@|^(github|gitlab)\.com/")
_BUILD = "Run fix-webhooks check --build PATH."
_CLUSTER = "Run fix-webhooks check --cluster, or"
# By kind: its API group, and what covers it.
_RELEASES = {
    "HelmRelease": ("helm.toolkit.fluxcd.io", "helm template with its chart and values"),
    "HelmChart": ("helm.cattle.io", "helm template with its chart and values"),
    "Application": ("argoproj.io", "argocd app manifests NAME"),
    "ApplicationSet": ("argoproj.io", "argocd app manifests NAME"),
}


@rule(
    "not-rendered",
    "warning",
    summary="Charts, releases, Applications or remote bases in the input were not looked into. "
    "Each kind is reported once.",
    why="Any webhook that they install was not judged.",
    remedy="Use --build or --cluster, or pipe the rendered manifests in.",
)
def not_rendered(survey: Survey) -> Iterator[Hit | FileHit]:
    inventory, coverage = survey.inventory, coverage_of(survey.install)
    inflated = set()
    for kustomization in _kustomizations(survey):
        home = kustomization["helmGlobals"]["chartHome"].text() or "charts"
        for entry in _chart_entries(kustomization):
            name = entry["name"].text() or entry["chartName"].text()
            folder = os.path.join(os.path.dirname(kustomization.file), home)
            for versioned in ("", f"{name}-{entry['version'].text()}"):
                inflated.add(os.path.realpath(os.path.join(folder, versioned, name)))
            if not coverage.is_built:
                message = f"helmCharts names the chart {name}, which was not rendered"
                yield Hit(entry, message, remedy=_BUILD, fold="helmCharts entries")
        for entry in _remote_bases(kustomization) if not coverage.is_built else ():
            yield Hit(entry, "this remote base was not fetched", remedy=_BUILD, fold="remote bases")
    for chart in coverage.charts:
        if os.path.realpath(chart) not in inflated:
            yield _chart_sources(chart)
    for obj in inventory.deployed(inventory.of_kind(*_RELEASES)):
        group, command = _RELEASES[obj.kind]
        if obj.group == group and not _has_its_sources_in(coverage.folders, obj):
            remedy = f"{_CLUSTER} pipe {command} into fix-webhooks check."
            yield Hit(obj.root, "was not rendered", remedy=remedy, fold=f"{obj.kind}s")


def _kustomizations(survey: Survey) -> Iterator[KubeObject]:
    """And the configs of this function, which have `helmCharts` too."""
    for obj in survey.inventory.of_kind("", "Kustomization", "Component", KIND):
        if obj.kind == KIND or os.path.basename(obj.file) in KUSTOMIZATION_FILES:
            yield obj


def _chart_entries(obj: KubeObject) -> list[Field]:
    holder = obj["spec"] if obj.kind == KIND else obj.root
    return holder["helmCharts"].items() + holder["helmChartInflationGenerator"].items()


def _remote_bases(kustomization: KubeObject) -> list[Field]:
    return [
        e for key in LISTING_KEYS for e in kustomization[key].items() if _REMOTE.search(e.text())
    ]


def _chart_sources(folder: str) -> FileHit:
    place = Place(os.path.normpath(os.path.join(folder, "Chart.yaml")))
    name = os.path.basename(os.path.abspath(folder))
    resource = {"apiVersion": "v2", "kind": "Chart", "name": name}
    message = "this folder holds the sources of a Helm chart, which was not rendered"
    remedy = f"Run helm template {quote(folder)} -n NS | fix-webhooks check -n NS."
    return FileHit(Result("warning", message, place, resource), remedy, "charts")


def _has_its_sources_in(folders: set[str], obj: KubeObject) -> bool:
    """An Application of plain files or a kustomization, which were read where they are."""
    spec = obj["spec"]
    if obj.kind != "Application" or not spec.is_mapping:
        return False
    sources = [*(spec["sources"].items() if spec["sources"].is_list else ()), spec["source"]]
    rendered = [s for s in sources if s.is_mapping and ("chart" in s or "path" in s)]
    return bool(rendered) and all(
        {"chart", "helm", "plugin"}.isdisjoint(source.keys())
        and os.path.normpath(source["path"].text()) in folders
        for source in rendered
    )
