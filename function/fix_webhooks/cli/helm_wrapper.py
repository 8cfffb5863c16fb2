"""`fix-webhooks-helm`: stands in for helm, and fixes what `helm template` prints."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..loading.programs import JOURNAL_VARIABLE, callers_variable, find_helm, misuse
from .flags import CONFIG_VARIABLE

if TYPE_CHECKING:  # the rest is imported once helm runs
    from ..krm import Outcome

_SOURCE = "helm template"
# Helm's global flags without a value. Any other flag before the subcommand takes one.
_SWITCHES = ("--debug", "--kube-insecure-skip-tls-verify", "--help", "-h")


def start(arguments: list[str]) -> Callable[[], Outcome]:
    helm, environment = find_helm()
    command = [helm, *arguments]
    wants_help = "--help" in arguments or "-h" in arguments
    # Below another fix-webhooks, that one does the fixing, with its own settings.
    verb = "" if wants_help or callers_variable("helm") in os.environ else _subcommand(arguments)
    if verb == "pull" and JOURNAL_VARIABLE in os.environ and "--untardir" in arguments[:-1]:
        from ..loading.pulling import pull_at_once

        raise SystemExit(pull_at_once(command, environment))
    if verb != "template":
        os.execve(helm, command, environment)
    if _flag(arguments, "--output-dir"):
        raise misuse("--output-dir would bypass the fix; print the manifests instead")

    def launch() -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)

    started = [launch()]
    return partial(_finish, arguments, lambda: _output(started.pop() if started else launch()))


def _output(helm: subprocess.Popen[bytes]) -> bytes:
    from ..krm import read_limited

    with helm:
        assert helm.stdout
        rendered = read_limited(helm.stdout, _SOURCE)
    if helm.returncode:
        raise subprocess.CalledProcessError(helm.returncode, "helm")
    return rendered


def _finish(arguments: list[str], render: Callable[[], bytes]) -> Outcome:
    from ..krm import Outcome
    from ..loading.journal import Journal

    namespace = _flag(arguments, "--namespace", "-n") or os.environ.get("HELM_NAMESPACE", "")
    chart = _kustomize_chart(arguments)
    try:
        if not (journal := Journal.of_build_above()):
            return _fixed(render, namespace, chart)
        from ..api.merging import merge_chart

        name = f"chart {os.path.basename(chart)}" if chart else _SOURCE
        return Outcome(merge_chart(render(), name, namespace, journal))
    except subprocess.CalledProcessError as error:  # helm has said why
        return Outcome(b"", exit_code=max(error.returncode, 1))


def _fixed(render: Callable[[], bytes], namespace: str, chart: str) -> Outcome:
    from ..api.fixing import fix_chart
    from ..krm import Outcome, Stream
    from .inputs import file_layer
    from .summary import summary

    layers = [file_layer(os.environ.get(CONFIG_VARIABLE))]
    fixed = fix_chart(lambda: Stream(render(), _SOURCE), layers, namespace, chart)
    return Outcome(fixed.output, summary(fixed))


def _subcommand(arguments: list[str]) -> str:
    words = iter(arguments)
    for word in words:
        if not word.startswith("-"):
            return word
        has_value = "=" in word or (not word.startswith("--") and len(word) > 2)
        if not has_value and word not in _SWITCHES:
            next(words, None)
    return ""


def _flag(arguments: list[str], long: str, short: str = "") -> str:
    value = ""
    for word, following in zip(arguments, [*arguments[1:], ""], strict=True):
        if word and word in (long, short):
            value = following
        elif word.startswith(f"{long}="):
            value = word.partition("=")[2]
        elif short and word.startswith(short):
            value = word.removeprefix(short).removeprefix("=")
    return value


def _kustomize_chart(arguments: list[str]) -> str:
    """The chart's folder, if the caller is Kustomize, which always passes this values file."""
    if not any(word.endswith("-kustomize-values.yaml") for word in arguments):
        return ""
    return next((w for w in arguments if os.path.isfile(os.path.join(w, "Chart.yaml"))), "")
