"""What a command produced. Nothing is printed before the command has finished."""

from __future__ import annotations

from collections.abc import Iterable

from ..krm import KrmError, Result


class Outcome:
    def __init__(self, stdout: bytes, stderr: Iterable[str] = (), exit_code: int = 0) -> None:
        self.stdout = stdout
        self.stderr = "".join(f"fix-webhooks: {line}\n" for line in stderr)
        self.exit_code = exit_code

    @classmethod
    def of_text(cls, stdout: str, stderr: Iterable[str] = (), exit_code: int = 0) -> Outcome:
        return cls(stdout.encode(errors="backslashreplace"), stderr, exit_code)

    @classmethod
    def failure(cls, error: KrmError) -> Outcome:
        return cls(b"", report([error.result]), error.exit_code)


def report(results: Iterable[Result], *, quiet: bool = False) -> list[str]:
    """The lines for standard error: changes, warnings and errors."""
    lines = []
    for result in results:
        label = "changed" if result.is_change else result.severity
        if label == "error" or not (quiet or label == "info"):
            rule = f" [{result.tags['rule']}]" if "rule" in result.tags else ""
            lines.append(f"{label}: {result}{rule}")
    return lines
