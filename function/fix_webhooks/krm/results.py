"""What a function reports: results, their places, and the errors that end a run."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from .nodes import Path

    Severity = Literal["error", "warning", "info"]

STANDARD_INPUT = "<stdin>"


def format_path(path: Path) -> str:
    """Spell a path as `webhooks[0].clientConfig`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def printable(line: str) -> str:
    """Names come from the input, and must not break the line or drive the terminal."""
    return line if line.isprintable() else repr(line)[1:-1]


class Place:
    __slots__ = ("file", "line")

    def __init__(self, file: str, line: int | None = None) -> None:
        self.file = file
        self.line = line

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Result:
    """One entry of a ResourceList's `results`."""

    def __init__(
        self,
        severity: Severity,
        message: str,
        place: Place | None = None,
        resource: dict[str, str] | None = None,
        path: Path = (),
        tags: dict[str, str] | None = None,
    ) -> None:
        self.severity = severity
        self.message = message
        self.place = place
        self.resource = resource
        self.path = path
        self.tags = tags or {}
        self.subject: object = None  # the very object, where `resource` would fit several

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
        if self.place and self.place.file != STANDARD_INPUT:
            data["file"] = {"path": self.place.file}
        if self.place and self.place.line:
            tags["line"] = str(self.place.line)
        if tags:
            data["tags"] = tags
        return data


class KrmError(Exception):
    """The input cannot be processed."""

    exit_code = 1

    def __init__(
        self,
        message: str,
        place: Place | None = None,
        resource: dict[str, str] | None = None,
        path: Path = (),
    ) -> None:
        self.result = Result("error", message, place, resource, path)
        super().__init__(str(self.result))


class UsageError(KrmError):
    """The arguments or the settings are wrong."""

    exit_code = 2
