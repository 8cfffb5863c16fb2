"""Finds out whether Kustomize will move the objects to another namespace after this run."""

from __future__ import annotations

import os

from ..krm import KubeObject, Stream
from ..model.backend import Move
from ..model.file_tree import KUSTOMIZATION_FILES
from .files import read_file

_UNKNOWN_NAMESPACE = "?"


def _kustomization_in(folder: str) -> KubeObject | None:
    for name in KUSTOMIZATION_FILES:
        path = os.path.normpath(os.path.join(folder, name))
        if os.path.isfile(path):
            return next(iter(read_file(path).objects), None)
    return None


def move_after_generator(config_name: str) -> Move | None:
    """For a function that got only its own config, as a generator or a first transformer does."""
    kustomization = _kustomization_in(os.curdir)
    if kustomization is None:
        # Kustomize sets this variable in the containers that it runs.
        if "STRUCTURED_RESULTS" not in os.environ:
            return None
        doubt = "the container cannot see the kustomization; mount its folder at /work"
        return Move(_UNKNOWN_NAMESPACE, doubt)
    namespace = kustomization["namespace"].text()
    generators, transformers = (
        kustomization[key].texts() for key in ("generators", "transformers")
    )
    if not namespace or not generators:
        return None
    has_more = any(kustomization[key].items() for key in ("resources", "bases", "helmCharts"))
    if transformers and not has_more:
        is_generator, is_transformer = (_lists(e, config_name) for e in (generators, transformers))
        if is_generator == is_transformer:
            doubt = (
                "it is unclear whether the kustomization's namespace applies after this function; "
                "list the config's file directly, under a name of its own"
            )
            return Move(namespace, doubt)
        if is_transformer:
            return None
    if_absent = (
        f"the kustomization moves its Service to {namespace} only if that is in the build; "
        "list the Service's file under files too"
    )
    return Move(namespace, doubt_if_absent=if_absent if has_more or len(generators) > 1 else "")


def _lists(entries: list[str], config_name: str) -> bool:
    """An entry is a file, or the config itself."""
    for entry in entries:
        if "\n" in entry or os.path.isfile(entry):
            stream = Stream(entry.encode()) if "\n" in entry else read_file(entry)
            if any(obj.name == config_name for obj in stream.objects):
                return True
    return False


def move_after_helm(chart_folder: str, release_namespace: str) -> Move | None:
    """Before 5.8, Kustomize applies `namespace:` to a chart's output; 5.8 tells helm instead."""
    folder = os.path.abspath(chart_folder)
    name = os.path.basename(folder)
    while folder != (folder := os.path.dirname(folder)):
        kustomization = _kustomization_in(folder)
        charts = kustomization["helmCharts"].items() if kustomization else []
        if kustomization and any(chart["name"].text() == name for chart in charts):
            namespace = kustomization["namespace"].text()
            if not namespace or namespace == release_namespace:
                return None
            doubt = (
                f"Kustomize before 5.8 moves the chart from {release_namespace} to {namespace}, "
                "and 5.8 does not; give the chart and the kustomization the same namespace"
            )
            return Move(namespace, doubt if release_namespace else "")
    return None
