"""What the API server would reject."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...krm import Field, KubeObject, Path, format_path
from ...model.coverage import coverage_of
from ...model.defaults import is_beta
from ...model.webhook import GROUP
from ..rule import Hit, rule
from ..survey import Survey

_VARIABLE = re.compile(r"\$\{[^}]+\}|\$\([^)]+\)")  # of Flux and envsubst, and of Kustomize
_LONGEST_VALUE = 80
_START_OF_A_BUNDLE = 24  # a private key may have been pasted there


@rule(
    "invalid",
    "error",
    summary="The API server would reject the configuration.",
    why="The sync fails, and the webhook is not installed or not updated.",
    remedy="Correct the field; the finding says how.",
)
def invalid(survey: Survey) -> Iterator[Hit]:
    for config in survey.inventory.configurations:
        if config.api_version == f"{GROUP}/v1":
            is_file = bool(survey.inventory.tree.file_of(config))
            yield from _violations(config, is_file=is_file or coverage_of(survey.install).is_built)
        elif is_beta(config):
            message = f"{config.api_version} is not served since Kubernetes 1.22"
            remedy = f"Upgrade the chart, or render it with --api-versions {GROUP}/v1."
            yield Hit(config["apiVersion"], message, remedy=remedy)
        else:
            message = f"{config.api_version} is not served"
            yield Hit(config["apiVersion"], message, remedy=f"Write {GROUP}/v1.")


def _violations(config: KubeObject, *, is_file: bool) -> Iterator[Hit]:
    from ..api_schema import violations  # pydantic, so only with something to validate

    data = config.root.value
    for path, demand in violations(config.kind, data):
        entry = data["webhooks"][path[1]] if path[0] == "webhooks" and path[1:] else None
        name = str(entry.get("name") or "") if isinstance(entry, dict) else ""
        subject = f"webhook {name}: {format_path(path[2:])}" if name else format_path(path)
        message = " ".join(filter(None, (subject, _shown(path, demand.value), demand.text)))
        found = Hit(Field(config, path, None), message, name, remedy=demand.remedy)
        if is_file and isinstance(demand.value, str) and _VARIABLE.search(demand.value):
            found.message += "; cannot tell what its variable becomes"
            found.severity, found.remedy = "warning", "Check the text after substitution."
        yield found


def _shown(path: Path, value: Any) -> str:
    """The value in brackets, without what may be a credential. A mapping has no one value."""
    items = value if isinstance(value, list) else [value]
    if value is None or any(isinstance(item, (dict, list)) for item in items):
        return ""
    if path[-1] == "url":
        value = re.sub(r"[?#].*", "?...", re.sub(r"(?s)^(\w+://)?.*@", r"\1...@", str(value)))
    text = json.dumps(value, ensure_ascii=False, default=str)
    most = _START_OF_A_BUNDLE if path[-1] == "caBundle" else _LONGEST_VALUE
    return f"({text[:most]}{'...' * (len(text) > most)})"
