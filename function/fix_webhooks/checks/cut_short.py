"""A cut in an unquoted value leaves valid YAML. Only the value itself can give it away."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Field, Result, format_path
from ..model.defaults import is_beta
from ..model.install import Install


def refuse_cut_short(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations:
        last_line = config.open_last_line
        if not last_line or is_beta(config):
            continue
        from .api_schema import violations  # imports pydantic, which most runs do without

        for path, demand in violations(config.kind, config.root.value):
            field = Field(config, path, None)
            if field.place.line == last_line:
                message = f"{format_path(path)} {demand}, and the text ends here; is it cut short?"
                yield field.result("error", message)
                return
