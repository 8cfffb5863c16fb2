"""From what `check` and `explain` are given to the install that they look at."""

from dataclasses import replace

from .. import pipeline
from ..krm import KrmError, KubeObject, ResourceList, Result, Stream
from ..loading.scanning import Scan
from ..model.coverage import CLUSTER, ScanContext, coverage_of
from ..model.install import Install
from .inputs import Given, Manifests, as_sources, context_of, load


def as_scan(manifests: Manifests | Scan) -> Scan:
    return manifests if isinstance(manifests, Scan) else Scan(as_sources(manifests))


def load_scan(scan: Scan, given: Given, namespace: str, again: Manifests | None = None) -> Install:
    """All that could not be read ends up in the install's coverage."""
    streams, unparsed = scan.parse()
    if scan.may_be_empty and not any(stream.objects for stream in streams):
        streams.append(Stream(b"{}", ""))  # `load` takes no object at all for a failed pipe
    coverage = replace(scan.coverage, unread=list(scan.coverage.unread))
    context = ScanContext(**vars(context_of(scan.sources, namespace, again)), coverage=coverage)
    context.is_preview = True
    install = load(ResourceList(streams), given, context)
    tree = install.inventory.tree
    for result in unparsed:  # what a generator puts in a ConfigMap need not be YAML
        if not tree.is_input_file(tree.files.paths.get(_file_of(result), ())):
            coverage.unread.append(result)
    return install


def admit(install: Install, scan: Scan) -> None:
    """Refuses what the fix refuses, or leaves it out if it is one file of a folder."""
    results = run_passes(install, scan, *pipeline.ADMIT)
    coverage_of(install).unread += results
    install.set_aside.update(r.subject for r in results if isinstance(r.subject, KubeObject))
    if results:
        install.reindex()


def run_passes(install: Install, scan: Scan, *passes: pipeline.Pass) -> list[Result]:
    """Raises the errors in what the user named, and returns those in what was found."""
    results = []
    for step in passes:
        results += (found := pipeline.run(install, [step], keep_going=True))
        if any(r.severity == "error" and _file_of(r) not in scan.found for r in found):
            raise KrmError.of(found)
    return results


def _file_of(result: Result) -> str:
    if isinstance(result.subject, KubeObject):
        return result.subject.file
    return result.place.file if result.place else ""


def without_cluster_line(result: Result) -> None:
    """A line of kubectl's output is no place that the user can open."""
    if result.place and result.place.file == CLUSTER:
        result.place.line = None
