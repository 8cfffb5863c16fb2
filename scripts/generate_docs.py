"""Writes the files under docs/ that come from the source."""

import json
from pathlib import Path

from fix_webhooks.checks.rules import RULES
from fix_webhooks.settings.schema import json_schema

DOCS = Path(__file__).parent.parent / "docs"


def rule_reference() -> str:
    lines = [
        "# Rules",
        "",
        "The rules of [`fix-webhooks check`](check.md). `make docs` writes this page from",
        "`checks/rules.py`.",
        "",
        "| Rule | Severity | Finds |",
        "|---|---|---|",
        *(f"| [{rule.id}](#{rule.id}) | {rule.severity} | {rule.summary} |" for rule in RULES),
    ]
    for rule in RULES:
        lines += ["", f"## {rule.id}", "", rule.why, "", f"Remedy: {rule.remedy}"]
    return "\n".join(lines) + "\n"


def generated() -> dict[Path, str]:
    return {
        DOCS / "rules.md": rule_reference(),
        DOCS / "fix-webhooks.schema.json": json.dumps(json_schema(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
