"""What a function reports: results, their places, and the errors that end a run."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

Path = tuple[str | int, ...]
Severity = Literal["error", "warning", "info"]

STANDARD_INPUT = "<stdin>"
ADDED = "<added>"  # the file of an object that a function made


def format_path(path: Path) -> str:
    """Spell a path as `webhooks[0].clientConfig`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def printable(line: str) -> str:
    """Names come from the input, and must not break the line or drive the terminal."""
    return line if line.isprintable() else repr(line)[1:-1]


@dataclass
class Place:
    """A file, and a line in it where that is known."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass
class Result:
    """One entry of a ResourceList's `results`."""

    severity: Severity
    text: str
    place: Place | None = None
    resource: dict[str, str] | None = None
    path: Path = ()
    tags: dict[str, str] = field(default_factory=dict)
    part: str = ""  # what `text` is about within the object, such as `container app`
    subject: object = field(default=None, repr=False)  # the very object; `resource` may fit several

    @property
    def message(self) -> str:
        return f"{self.part}: {self.text}" if self.part else self.text

    @property
    def is_change(self) -> bool:
        return self.tags.get("action") == "changed"

    def __str__(self) -> str:
        subject = self.resource and f"{self.resource['kind']}/{self.resource['name']}".rstrip("/")
        text = ": ".join(str(part) for part in (self.place, subject, self.message) if part)
        return printable(text)

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"message": self.message, "severity": self.severity}
        tags = dict(self.tags)
        if self.resource:
            data["resourceRef"] = self.resource
            if self.path:
                data["field"] = {"path": format_path(self.path)}
        if self.place and self.place.file not in (STANDARD_INPUT, ADDED):
            data["file"] = {"path": self.place.file}
        if self.place and self.place.line:
            tags["line"] = str(self.place.line)
        if tags:
            data["tags"] = tags
        return data


def has_errors(results: Iterable[Result]) -> bool:
    return any(result.severity == "error" for result in results)


def report(results: Iterable[Result], *, quiet: bool = False) -> list[str]:
    """The lines for standard error: changes, warnings and errors."""
    lines = []
    for result in results:
        label = "changed" if result.is_change else result.severity
        if label == "error" or not (quiet or label == "info"):
            rule = f" [{result.tags['rule']}]" if "rule" in result.tags else ""
            lines.append(f"{label}: {result}{rule}")
    return lines


class KrmError(Exception):
    """The input cannot be processed. `result` is the first of `results`."""

    exit_code = 1

    def __init__(
        self,
        message: str,
        place: Place | None = None,
        resource: dict[str, str] | None = None,
        path: Path = (),
    ) -> None:
        self.results = [Result("error", message, place, resource, path)]
        self.output = b""  # for a ResourceList, its items as they were, with the errors

    @classmethod
    def of(cls, results: Iterable[Result]) -> KrmError:
        """An error that holds the errors among `results`."""
        error = cls("")
        error.results = [result for result in results if result.severity == "error"]
        return error

    @property
    def result(self) -> Result:
        return self.results[0]

    def __str__(self) -> str:
        return "\n".join(map(str, self.results))


class UsageError(KrmError):
    """The arguments or the settings are wrong."""

    exit_code = 2
