"""What a command produced. Nothing is printed before the command has finished."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..krm import KrmError, Result


class Outcome:
    def __init__(self, stdout: bytes, stderr: Iterable[str] = (), exit_code: int = 0) -> None:
        self.stdout = stdout
        self.stderr = "".join(f"fix-webhooks: {line}\n" for line in stderr)
        self.exit_code = exit_code

    @classmethod
    def failure(cls, error: KrmError, stdout: bytes = b"") -> Outcome:
        return cls(stdout, report([error.result]), error.exit_code)


def report(results: Iterable[Result], *, quiet: bool = False) -> list[str]:
    """The lines for standard error: changes, warnings and errors."""
    lines = []
    for result in results:
        label = "changed" if result.tags.get("action") == "changed" else result.severity
        if label == "error" or not (quiet or label == "info"):
            lines.append(f"{label}: {result}")
    return lines
