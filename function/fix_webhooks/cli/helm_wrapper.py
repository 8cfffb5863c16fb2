"""`fix-webhooks-helm`: stands in for helm, and fixes what `helm template` prints."""

from __future__ import annotations

import os
import subprocess

from ..krm import Outcome, Stream, UsageError, read_limited
from ..loading.files import read_config
from ..loading.helm import CALLERS_VARIABLE, find_helm
from ..settings.layers import config_layer

_SOURCE = "helm template"
# Helm's global flags without a value. Any other flag before the subcommand takes one.
_SWITCHES = ("--debug", "--kube-insecure-skip-tls-verify", "--help", "-h")


def run(arguments: list[str]) -> Outcome:
    helm, environment = find_helm()
    wants_help = "--help" in arguments or "-h" in arguments
    # Below another fix-webhooks, that one does the fixing, with its own settings.
    if _subcommand(arguments) != "template" or wants_help or CALLERS_VARIABLE in os.environ:
        os.execve(helm, [helm, *arguments], environment)
    if _flag(arguments, "--output-dir"):
        raise UsageError("--output-dir would bypass the fix; print the manifests instead")

    def start() -> subprocess.Popen[bytes]:
        return subprocess.Popen([helm, *arguments], env=environment, stdout=subprocess.PIPE)

    started = [start()]  # so that helm renders while the rest of this program is imported
    from ..api.fixing import fix_chart
    from .fix import summary

    def render() -> Stream:
        with started.pop() if started else start() as process:
            assert process.stdout
            rendered = read_limited(process.stdout, _SOURCE)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, helm)
        return Stream(rendered, _SOURCE)

    namespace = _flag(arguments, "--namespace", "-n") or os.environ.get("HELM_NAMESPACE", "")
    config = os.environ.get("FIX_WEBHOOKS_CONFIG")
    layers = [config_layer(read_config(config))] if config else []
    try:
        fixed = fix_chart(render, layers, namespace, _kustomize_chart(arguments))
    except subprocess.CalledProcessError as error:  # helm has said why
        return Outcome(b"", exit_code=max(error.returncode, 1))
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
