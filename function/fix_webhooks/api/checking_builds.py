"""`check --build`: judges what Kustomize makes of each outermost kustomization."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from ..checks.findings import Finding, Findings, folded, not_ignored
from ..checks.rules.readability import unreadable
from ..checks.rules.structure import duplicate, repeated_key
from ..krm import KrmError, Place, Result, within_limits
from ..loading.kustomize import BuildArguments, Built, started_build
from ..loading.outermost import outermost
from ..loading.scanning import Scan
from ..loading.settings_file import for_folder
from ..model.coverage import Coverage
from ..model.install import Install
from ..settings.layers import Given, Layer, as_layers, combine, refuse_inputs
from .checking import judge
from .scanning import load_scan

_BUILDS_PER_CORE = 2  # a build also waits: for the disk, the network, and its turn in Python
_MOST_BUILDS = 16  # a container may see all of its host's cores, and have little of its memory
_LONGEST_CAUSE = 600
_MEND_THE_BUILD = "Run fix-webhooks build on the folder to see it all, or use --exclude."
# Such a build may well work in its own host.
_NEEDED_FLAGS = {
    "external plugins disabled": "--enable-alpha-plugins --enable-exec, if you trust its plugins",
    "is not in or below": "--load-restrictor LoadRestrictionsNone",
}


def check_builds(
    scan: Scan,
    settings: Given = None,
    *,
    namespace: str = "",
    flags: Sequence[str] = (),
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Findings:
    """Each build is judged by itself, and the files that none of them lists as `check` would.

    `flags` are those of `kustomize build`.
    """
    layers, arguments = as_layers(settings), BuildArguments.parse(flags)
    refuse_inputs(layers, "check --build")
    scan = replace(scan, coverage=replace(scan.coverage, is_built=True))
    pool = ThreadPoolExecutor(min(_BUILDS_PER_CORE * _cores(), _MOST_BUILDS))
    try:
        with within_limits():
            files = [source.name for source in outermost(scan)]
            if len(files) > _cores():  # Go's threads would only compete: a quarter more CPU time
                arguments.variables["GOMAXPROCS"] = "1"
            own = {file: for_folder(layers, _folder(file)) for file in files}
            builds = {pool.submit(_build, file, arguments, own[file]): file for file in files}
            progress(0, len(files))
            install = load_scan(scan, layers, namespace)
            around = Coverage(
                folders=scan.coverage.folders, is_built=True, repository=install.inventory
            )
            rest = _judge_the_rest(install, scan, set(files))
            judged: dict[str, list[Finding]] = {}
            for build in as_completed(builds):
                file = builds.pop(build)
                found = _judge_build(file, build.result(), around, own[file], namespace)
                judged[file] = found
                rest.seen.webhooks += found.seen.webhooks
                rest.seen.aggregated_apis += found.seen.aggregated_apis
                rest.seen.builds += found.seen.builds
                progress(len(judged), len(files))
            return Findings(
                folded([*(f for file in files for f in judged[file]), *rest]), rest.seen
            )
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _folder(kustomization: str) -> str:
    return os.path.dirname(kustomization) or os.curdir


def _build(file: str, arguments: BuildArguments, layers: list[Layer]) -> Built | KrmError:
    """That there is no Kustomize at all is raised, and not returned."""
    with started_build(_folder(file), replace(arguments, output=""), layers) as finish:
        try:
            return finish()
        except KrmError as error:
            return error


def _judge_the_rest(install: Install, scan: Scan, built: set[str]) -> Findings:
    tree = install.inventory.tree
    is_built: dict[str, bool] = {}
    for obj in install.inventory.objects:
        if obj.file not in is_built:
            is_built[obj.file] = any(found.file in built for found in tree.includers(obj))
        if is_built[obj.file]:
            install.set_aside.add(obj)
    install.reindex()
    return judge(install, scan)


def _judge_build(
    file: str, built: Built | KrmError, around: Coverage, layers: list[Layer], namespace: str
) -> Findings:
    if isinstance(built, KrmError):
        findings = Findings(not_ignored([_failure(file, built)], combine(layers)))
    else:
        scan = Scan(built.sources, {built.sources[0].name}, around, may_be_empty=True)
        install = load_scan(scan, layers, namespace)
        findings = judge(install, scan)
        findings[:0] = not_ignored(_merged_on_loading(built), install.settings)
        findings.seen.builds = 1
    for finding in findings:  # a line of the output is no place that the user can open
        finding.result.place = Place(file)
    return findings


def _failure(file: str, error: KrmError) -> Finding:
    """Kustomize names each level that it passed, and the cause last."""
    lines = (r.message if r.place == Place(_folder(file)) else str(r) for r in error.results)
    cause = "; ".join(line for line in lines if "is deprecated" not in line).removeprefix("Error: ")
    flags = next((flags for sign, flags in _NEEDED_FLAGS.items() if sign in cause), "")
    if len(cause) > _LONGEST_CAUSE:
        cause = f"...{cause[-_LONGEST_CAUSE:]}"
    result = Result("warning" if flags else "error", f"the build failed: {cause}")
    return Finding(
        unreadable, result, f"End the command with -- {flags}." if flags else _MEND_THE_BUILD
    )


def _merged_on_loading(built: Built) -> Iterator[Finding]:
    """Without the fix, Kustomize would have stopped at each of these."""
    for result in (r for entry in built.entries for r in entry.results if r.is_change):
        rule, fault = (repeated_key, "a repeated key") if result.path else (duplicate, "copies")
        text = f"has {fault} at {result.place}"
        remedy = "Build with fix-webhooks build, or fix-webhooks-kustomize."
        yield Finding(rule, Result("error", text, None, result.resource), remedy, is_cured=True)
