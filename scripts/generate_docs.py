"""Writes the files under docs/ that come from the source."""

import json
import re
from pathlib import Path

from fix_webhooks.checks.rule import all_rules
from fix_webhooks.settings.model import describe_settings, json_schema

DOCS = Path(__file__).parent.parent / "docs"


def rule_reference() -> str:
    lines = [
        "# Rules",
        "",
        "The rules of [`fix-webhooks check`](check.md). `make docs` writes this page from",
        "`checks/rules/`.",
        "",
        "| Rule | Severity | Finds |",
        "|---|---|---|",
        *(
            f"| [{rule.id}](#{rule.id}) | {rule.severity} | {rule.summary} |"
            for rule in all_rules()
        ),
    ]
    for rule in all_rules():
        lines += ["", f"## {rule.id}", "", rule.why, "", f"Remedy: {rule.remedy}"]
    return "\n".join(lines) + "\n"


def with_settings_table(page: str) -> str:
    rows = (
        f"| `{name}` | {', '.join(f'`{value}`' for value in values.split('|'))} | {meaning} |\n"
        for name, values, meaning in describe_settings()
    )
    table = "| Setting | Values, the default first | Meaning |\n|---|---|---|\n" + "".join(rows)
    return re.sub(r"(?m)^\| Setting \|.*\n(\|.*\n)+", lambda _: table, page)


def generated() -> dict[Path, str]:
    return {
        DOCS / "reference.md": with_settings_table((DOCS / "reference.md").read_text()),
        DOCS / "rules.md": rule_reference(),
        DOCS / "fix-webhooks.schema.json": json.dumps(json_schema(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
