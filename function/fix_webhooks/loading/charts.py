"""The `helmCharts` setting: the calls to helm that Kustomize makes for its own block."""

import os
import re
import subprocess
import tempfile
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path

from ..krm import KrmError, Place, Stream, UsageError, dump
from ..settings import SettingValues
from ..settings.layers import Layer, combine
from ..settings.model import HelmChart, HelmGlobals
from .caller import caller_loads_from_anywhere
from .chart_values import joined_values
from .files import confined, read_file
from .kustomization import Kustomization
from .programs import find_helm

_URL = re.compile("https?://")


def render_charts(settings: SettingValues, default_namespace: str) -> Iterator[Stream]:
    homes = settings.helm_globals or _kustomizations_globals()
    for chart in settings.helm_charts:
        with tempfile.TemporaryDirectory(prefix="fix-webhooks-") as scratch:
            yield _Render(chart, homes, Path(scratch)).run(default_namespace)


def _kustomizations_globals() -> HelmGlobals:
    """For a block that has moved into the config, and left its `helmGlobals` behind."""
    kustomization = Kustomization.find(os.curdir)
    if kustomization is None:
        return HelmGlobals()
    homes = {key: home for key, home in kustomization["helmGlobals"].text_map().items() if home}
    layer = Layer({"helmGlobals": homes}, kustomization.obj.root)
    return combine([layer]).helm_globals or HelmGlobals()


class _Render:
    def __init__(self, chart: HelmChart, homes: HelmGlobals, scratch: Path) -> None:
        self._chart = chart
        self._homes = homes
        self._scratch = scratch
        self._source = f"chart {chart.name}"

    def run(self, default_namespace: str) -> Stream:
        chart = self._chart
        folder = self._local_folder() or self._pulled_folder()
        files = [*self._main_values(folder), *map(_located, chart.additional_values_files)]
        rendered = self._helm(
            "template",
            *_flags(chart, default_namespace),
            *(f"--values={_as_csv(file)}" for file in files),
            "--",
            *([chart.release_name] if chart.release_name else []),
            folder,
        )
        return Stream(rendered, self._source)

    def _helm(self, *arguments: str) -> bytes:
        helm, environment = find_helm()
        # As in Kustomize, helm needs no home and none of the user's repositories apply.
        for variable in ("HELM_CONFIG_HOME", "HELM_CACHE_HOME", "HELM_DATA_HOME"):
            environment.setdefault(variable, str(self._scratch / variable.lower()))
        if self._homes.config_home:
            environment["HELM_CONFIG_HOME"] = os.path.abspath(self._homes.config_home)
        done = subprocess.run(
            [helm, *arguments],
            env=environment,
            cwd=tempfile.mkdtemp(dir=self._scratch),  # so no chart's name is taken for a path
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if done.returncode:
            cause = " ".join(done.stderr.decode(errors="replace").split())
            message = f"helm failed with exit code {done.returncode}: {cause}"
            raise KrmError(message, Place(self._source))
        return done.stdout

    def _local_folder(self) -> str:
        chart = self._chart
        versioned = f"{chart.name}-{chart.version}" if chart.repo and chart.version else ""
        local = os.path.join(self._homes.chart_home, versioned, chart.name)
        if os.path.isdir(local):
            for parent, folders, files in os.walk(_allowed(local), followlinks=True):
                paths = (os.path.join(parent, name) for name in (*folders, *files))
                for link in filter(os.path.islink, paths):  # helm follows links
                    _allowed(os.path.relpath(link))
            return _allowed(local)
        if not chart.repo:
            raise UsageError(f"chart {chart.name} is not there, and has no repo", Place(local))
        return ""

    def _pulled_folder(self) -> str:
        chart, home = self._chart, self._scratch / "charts"
        flags = [f"--version={chart.version}"] * bool(chart.version) + ["--devel"] * chart.devel
        if str(chart.repo).startswith("oci://"):
            location = ["--", f"{str(chart.repo).rstrip('/')}/{chart.name}"]
        else:
            location = [f"--repo={chart.repo}", "--", chart.name]
        self._helm("pull", "--untar", f"--untardir={home}", *flags, *location)
        return str(next(home.glob("*/Chart.yaml")).parent)

    def _main_values(self, folder: str) -> list[str]:
        chart, values = self._chart, self._chart.values_inline
        if not values:
            return [_located(chart.values_file)] if chart.values_file else []
        if chart.values_merge != "replace":
            inline_wins = chart.values_merge == "override"
            values = joined_values(values, self._values_file(folder), inline_wins=inline_wins)
        file = self._scratch / "values.yaml"
        file.write_text(dump(values), encoding="utf-8")
        return [str(file)]

    def _values_file(self, folder: str) -> Stream:
        name = self._chart.values_file
        if name and _URL.match(name):
            return Stream(self._download(name), f"the valuesFile of {self._source}")
        path = _located(name) if name else os.path.join(folder, "values.yaml")
        return read_file(path) if os.path.exists(path) else Stream(b"")

    def _download(self, url: str) -> bytes:
        """Helm does it, since the static executable has no TLS."""
        chart = self._scratch / "download"
        (chart / "templates").mkdir(parents=True)
        (chart / "Chart.yaml").write_text("{apiVersion: v2, name: download, version: 1.0.0}")
        (chart / "templates/a.yaml").write_text("text: {{ .Values.text | b64enc | quote }}")
        escaped = re.sub(r"[\\,]", r"\\\g<0>", url)
        rendered = self._helm("template", f"--set-file=text={escaped}", str(chart))
        return b64decode(Stream(rendered).objects[0]["text"].text())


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


def _located(values_file: str) -> str:
    if _URL.match(values_file):
        return values_file
    if not os.path.isfile(real := _allowed(values_file)):
        raise UsageError("this values file does not exist", Place(values_file))
    return real


def _allowed(path: str) -> str:
    """The real path. It reaches no further than Kustomize may, and never out of the repository."""
    try:
        return confined(path)
    except UsageError as error:
        if not caller_loads_from_anywhere():
            way_out = "unless Kustomize runs with --load-restrictor LoadRestrictionsNone"
            raise UsageError(f"{error.result.text} {way_out}", Place(path)) from None
    real, here = Path(path).resolve(), Path.cwd()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), None)
    if top and not real.is_relative_to(top):
        raise UsageError("is outside the git repository, so it is not read", Place(path))
    return str(real)


def _as_csv(value: str) -> str:
    """Helm splits a list flag's value at commas."""
    return '"' + value.replace('"', '""') + '"'
