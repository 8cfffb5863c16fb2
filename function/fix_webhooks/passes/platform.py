"""The `platform` setting: declares the selector terms that the platform would add anyway."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Result
from ..model.install import Install
from ..model.writers import AKS


def declare_platform_terms(install: Install) -> Iterator[Result]:
    if install.settings.platform != "aks":
        return
    for webhook in install.webhooks():
        missing = AKS.terms_missing_from(webhook)
        if missing and AKS.is_present(install.evidence, webhook):
            webhook.at(*AKS.path).append(*(term.to_data() for term in missing))
            message = f"declared {' and '.join(map(str, missing))}, because AKS adds them"
            yield webhook.changed(message, *AKS.path)
