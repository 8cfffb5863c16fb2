"""The `helmCharts` setting: one `helm template` call per chart, as Kustomize would make it."""

import os
import subprocess
import tempfile
from collections.abc import Iterator

from ..krm import KrmError, Place, Stream, UsageError, dump
from ..settings.model import HelmChart
from .files import confined
from .programs import find_helm

_CHART_HOME = "charts"


def render_chart(chart: HelmChart, default_namespace: str) -> Stream:
    source = f"chart {chart.name}"
    helm, environment = find_helm()
    with tempfile.TemporaryDirectory(prefix="fix-webhooks-") as scratch:
        # As in Kustomize, helm needs no home and none of the user's repositories apply.
        for variable in ("HELM_CONFIG_HOME", "HELM_CACHE_HOME", "HELM_DATA_HOME"):
            environment.setdefault(variable, os.path.join(scratch, variable.lower()))
        location_flags, location = _location(chart)
        command = [
            helm,
            "template",
            *location_flags,
            *_flags(chart, default_namespace),
            *(f"--values={_as_csv(file)}" for file in _values_files(chart, location, scratch)),
            "--",
            *([chart.release_name] if chart.release_name else []),
            location,
        ]
        # In an empty folder, a chart's name cannot be taken for a local path.
        empty = tempfile.mkdtemp(dir=scratch)
        helm_run = subprocess.run(
            command,
            env=environment,
            cwd=empty,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    if helm_run.returncode:
        cause = " ".join(helm_run.stderr.decode(errors="replace").split())
        raise KrmError(f"helm failed with exit code {helm_run.returncode}: {cause}", Place(source))
    return Stream(helm_run.stdout, source)


def _location(chart: HelmChart) -> tuple[list[str], str]:
    """A chart that is already under charts/ is used from there, as Kustomize does."""
    versioned = f"{chart.name}-{chart.version}" if chart.repo and chart.version else ""
    local = os.path.join(_CHART_HOME, versioned, chart.name)
    if os.path.isdir(local):
        for parent, folders, files in os.walk(confined(local), followlinks=True):
            for name in (*folders, *files):  # helm follows links
                confined(os.path.relpath(os.path.join(parent, name)))
        return [], confined(local)
    if not chart.repo:
        raise UsageError(f"chart {chart.name} is not there, and has no repo", Place(local))
    flags = [f"--version={chart.version}"] if chart.version else []
    if chart.repo.startswith("oci://"):
        return flags, f"{chart.repo.rstrip('/')}/{chart.name}"
    return [*flags, f"--repo={chart.repo}"], chart.name


def _flags(chart: HelmChart, default_namespace: str) -> Iterator[str]:
    """Each value is joined to its flag, so none can become a flag of its own."""
    values = {
        "namespace": chart.namespace or default_namespace,
        "name-template": chart.name_template,
        "kube-version": chart.kube_version,
    }
    switches = {
        "generate-name": not chart.release_name,
        "include-crds": chart.include_crds,
        "no-hooks": chart.skip_hooks,
        "skip-tests": chart.skip_tests,
        "devel": chart.devel,
    }
    yield from (f"--{flag}={value}" for flag, value in values.items() if value)
    yield from (f"--{flag}" for flag, is_on in switches.items() if is_on)
    yield from (f"--api-versions={_as_csv(version)}" for version in chart.api_versions)


def _values_files(chart: HelmChart, location: str, scratch: str) -> list[str]:
    """In rising order of precedence."""
    files = [_existing(chart.values_file)] if chart.values_file else []
    if chart.values_inline:
        inline = os.path.join(scratch, "values-inline.yaml")
        with open(inline, "w", encoding="utf-8") as file:
            file.write(dump(chart.values_inline))
        if chart.values_merge == "merge":  # the values file wins, by default the chart's own
            own = os.path.join(location, "values.yaml")
            if not files and not (os.path.isabs(own) and os.path.isfile(own)):
                raise UsageError(f"chart {chart.name}: valuesMerge: merge needs a valuesFile")
            files = [inline, *(files or [own])]
        else:
            files = [*files, inline] if chart.values_merge == "override" else [inline]
    return files + [_existing(file) for file in chart.additional_values_files]


def _existing(path: str) -> str:
    real = confined(path)
    if not os.path.isfile(real):
        raise UsageError("this values file does not exist", Place(path))
    return real


def _as_csv(value: str) -> str:
    """Helm splits a list flag's value at commas."""
    return '"' + value.replace('"', '""') + '"'
