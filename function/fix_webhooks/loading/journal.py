"""How `build` talks with the helm stand-in and the functions that Kustomize runs below it.

It all goes through a folder. An annotation could be patched away, and would change what a patch
that tests or replaces the annotations does.
"""

import fcntl
import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from ..krm import Place, Result
from ..settings.layers import Layer
from .programs import JOURNAL_VARIABLE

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


def merge_settings(layers: Sequence[Layer]) -> str:
    """What a build's settings say of a merge, as `Journal.layers` reads it."""
    givers = (layer for layer in layers if MERGE_SETTING in layer.values)
    return json.dumps([(layer.values[MERGE_SETTING], layer.is_fallback) for layer in givers])


@dataclass
class Journal:
    folder: str

    @classmethod
    def of_build_above(cls) -> Self | None:
        folder = os.environ.get(JOURNAL_VARIABLE)
        return cls(folder) if folder else None

    def layers(self) -> list[Layer]:
        with open(f"{self.folder}/settings") as file:
            fcntl.flock(file, fcntl.LOCK_SH)
            given = json.load(file)
        return [Layer({MERGE_SETTING: value}, is_fallback=is_low) for value, is_low in given]

    def add(self, entry: Entry) -> None:
        entry = replace(entry, results=[replace(result, subject=None) for result in entry.results])
        with open(f"{self.folder}/entries", "a") as file:
            file.write(json.dumps(asdict(entry)) + "\n")

    def entries(self) -> list[Entry]:
        with open(f"{self.folder}/entries", "a+") as file:
            file.seek(0)
            return list(map(_entry, file))


def _entry(line: str) -> Entry:
    data = json.loads(line)
    data["results"] = list(map(_result, data["results"]))
    for key in ("promoted", "webhooks"):
        data[key] = list(map(tuple, data[key]))
    return Entry(**data)


def _result(data: dict[str, Any]) -> Result:
    data |= {"place": data["place"] and Place(**data["place"]), "path": tuple(data["path"])}
    return Result(**data)
