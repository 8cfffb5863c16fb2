"""How `build` talks with the helm stand-in and the functions that Kustomize runs below it.

It all goes through a folder. An annotation could be patched away, and would change what a patch
that tests or replaces the annotations does.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from ..krm import Place, Result
from ..settings.layers import Layer

JOURNAL_VARIABLE = "FIX_WEBHOOKS_BUILD"
MERGE_SETTING = "onConflict"

WebhookName = tuple[str, str, str]  # its configuration's kind and name, and its own name


@dataclass
class Entry:
    """What one run below the build did, and what it leaves for the final decision."""

    results: list[Result]
    promoted: list[WebhookName] = field(default_factory=list)
    origin: str = ""  # the function's config
    settings: dict[str, Any] = field(default_factory=dict)
    webhooks: list[WebhookName] = field(default_factory=list)  # those that `settings` were for


@dataclass
class Journal:
    folder: Path

    @classmethod
    def create(cls, folder: str, layers: Sequence[Layer]) -> Self:
        journal = cls(Path(folder))
        given = [
            (layer.values[MERGE_SETTING], layer.is_fallback)
            for layer in layers
            if MERGE_SETTING in layer.values
        ]
        (journal.folder / "settings").write_text(json.dumps(given))
        (journal.folder / "entries").touch()
        return journal

    @classmethod
    def of_build_above(cls) -> Self | None:
        folder = os.environ.get(JOURNAL_VARIABLE)
        return cls(Path(folder)) if folder else None

    def layers(self) -> list[Layer]:
        """What the build's own settings say of a merge."""
        given = json.loads((self.folder / "settings").read_text())
        return [Layer({MERGE_SETTING: value}, is_fallback=is_low) for value, is_low in given]

    def add(self, entry: Entry) -> None:
        entry = replace(entry, results=[replace(result, subject=None) for result in entry.results])
        with open(self.folder / "entries", "a") as file:
            file.write(json.dumps(asdict(entry)) + "\n")

    def entries(self) -> list[Entry]:
        return list(map(_entry, (self.folder / "entries").read_text().splitlines()))


def _entry(line: str) -> Entry:
    data = json.loads(line)
    data["results"] = list(map(_result, data["results"]))
    for key in ("promoted", "webhooks"):
        data[key] = list(map(tuple, data[key]))
    return Entry(**data)


def _result(data: dict[str, Any]) -> Result:
    data |= {"place": data["place"] and Place(**data["place"]), "path": tuple(data["path"])}
    return Result(**data)
