"""Fixes the manifests that the wrapped `helm template` printed."""

import os

from .. import pipeline
from ..krm import Place, Stream, UsageError
from ..loading.files import read_config
from ..loading.kustomization import move_after_helm
from ..model.install import Install
from ..model.inventory import Inventory
from ..settings.spellings import read_settings
from .fix import summary
from .outcome import Outcome, report

SOURCE = "helm template"


def fix_rendered(rendered: bytes, namespace: str, kustomize_chart: str) -> Outcome:
    config = os.environ.get("FIX_WEBHOOKS_CONFIG")
    settings = read_settings([read_config(config)] if config else [])
    if settings.files or settings.helm_charts:
        raise UsageError("fix-webhooks-helm cannot use files or helmCharts", Place(config or ""))
    stream = Stream(rendered, SOURCE)
    move = move_after_helm(kustomize_chart, namespace) if kustomize_chart else None
    install = Install(Inventory(stream.objects, namespace), settings, move)
    results = pipeline.fix(install)
    if pipeline.has_errors(results):
        return Outcome(b"", report(results, quiet=True), 1)
    return Outcome(stream.render(), summary(install, results, quiet=False))
