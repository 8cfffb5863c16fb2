"""The steps of a kustomization that change the names or labels by which a backend is spared."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from ..krm import Field
from .later import LaterEdit
from .sparing import reads_a_name, wants_other_value
from .webhook import Webhook


class _Fields(Protocol):
    def __getitem__(self, key: str, /) -> Field: ...


@dataclass
class LaterRename(LaterEdit):
    label: tuple[str, str] | None = None  # one that it sets; else it changes the objects' names

    def may_edit(self, webhook: Webhook) -> bool:
        return False

    def may_defeat(self, expression: str) -> bool:
        return (
            wants_other_value(expression, *self.label) if self.label else reads_a_name(expression)
        )


def later_renames(config: _Fields) -> Iterator[LaterRename]:
    """`config` is a kustomization, or the config of one of Kustomize's built-in transformers."""
    for key in ("namePrefix", "nameSuffix", "prefix", "suffix"):
        if config[key]:
            yield LaterRename(f"the {key} at {config[key].place}")
    labels = config["labels"]
    entries = (
        [e["pairs"] for e in labels.items() if e["includeSelectors"]] if labels.is_list else []
    )
    for pairs in (config["commonLabels"], *entries, *([labels] if labels.is_mapping else [])):
        for label in pairs.text_map().items():
            yield LaterRename(f"the label at {pairs[label[0]].place}", label=label)
