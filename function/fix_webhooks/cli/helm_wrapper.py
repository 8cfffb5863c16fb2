"""`fix-webhooks-helm`: stands in for helm, and fixes what `helm template` prints."""

import os
import subprocess
from collections.abc import Callable

from ..krm import Outcome, Stream, UsageError, read_limited
from ..loading.journal import Journal
from ..loading.programs import callers_variable, find_helm

_SOURCE = "helm template"
# Helm's global flags without a value. Any other flag before the subcommand takes one.
_SWITCHES = ("--debug", "--kube-insecure-skip-tls-verify", "--help", "-h")


def run(arguments: list[str]) -> Outcome:
    helm, environment = find_helm()
    command, journal = [helm, *arguments], Journal.of_build_above()
    wants_help = "--help" in arguments or "-h" in arguments
    # Below another fix-webhooks, that one does the fixing, with its own settings.
    verb = "" if wants_help or callers_variable("helm") in os.environ else _subcommand(arguments)
    if verb == "pull" and journal and "--untardir" in arguments[:-1]:
        from ..loading.pulling import pull_at_once

        return Outcome(b"", exit_code=pull_at_once(command, environment))
    if verb != "template":
        os.execve(helm, command, environment)
    if _flag(arguments, "--output-dir"):
        raise UsageError("--output-dir would bypass the fix; print the manifests instead")

    def start() -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)

    started = [start()]  # so that helm renders while the rest of this program is imported

    def render() -> bytes:
        with started.pop() if started else start() as process:
            assert process.stdout
            rendered = read_limited(process.stdout, _SOURCE)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, helm)
        return rendered

    try:
        return _fixed(render, arguments, journal)
    except subprocess.CalledProcessError as error:  # helm has said why
        return Outcome(b"", exit_code=max(error.returncode, 1))


def _fixed(render: Callable[[], bytes], arguments: list[str], journal: Journal | None) -> Outcome:
    namespace = _flag(arguments, "--namespace", "-n") or os.environ.get("HELM_NAMESPACE", "")
    chart = _kustomize_chart(arguments)
    if journal:
        from ..api.merging import merge_chart

        name = f"chart {os.path.basename(chart)}" if chart else _SOURCE
        return Outcome(merge_chart(render(), name, namespace, journal))
    from ..api.fixing import fix_chart
    from .inputs import settings_from_environment
    from .summary import summary

    layers = settings_from_environment()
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
