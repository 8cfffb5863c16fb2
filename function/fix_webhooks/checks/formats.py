"""Findings as text, JSON, SARIF or GitHub's annotations."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .. import __version__
from ..krm import STANDARD_INPUT, Place, printable
from ..model.coverage import CLUSTER
from .findings import Finding, Findings
from .rule import all_rules

_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}


def _cure(finding: Finding) -> str:
    return "fix-webhooks cures this." if finding.is_cured else "fix-webhooks does not cure this."


def as_text(findings: Findings) -> str:
    blocks = [
        f"{finding.severity} [{finding.rule.id}] {finding.result}\n"
        f"    Why: {finding.rule.why}\n"
        f"    Remedy: {printable(finding.remedy)}\n"
        f"    {_cure(finding)}\n\n"
        for finding in findings
    ]
    return "".join(blocks) + closing_line(findings) + "\n"


def closing_line(findings: Findings) -> str:
    counts, seen = Counter(finding.severity for finding in findings), findings.seen
    what = _counted(seen.webhooks, "webhook")
    if seen.aggregated_apis:
        what += f" and {_counted(seen.aggregated_apis, 'aggregated API')}"
    where = "the cluster" if seen.is_cluster else _counted(seen.files, "file")
    if seen.builds:
        where = f"{_counted(seen.builds, 'build')} and {where}"
    total = f"errors: {counts['error']}, warnings: {counts['warning']}, info: {counts['info']}"
    return f"{total}; saw {what} in {where}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def as_json(findings: Findings) -> str:
    return json.dumps([finding.to_result().to_data() for finding in findings], indent=2) + "\n"


def as_sarif(findings: Findings) -> str:
    rules = [
        {
            "id": rule.id,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.why},
            "help": {"text": rule.remedy},
            "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
        }
        for rule in all_rules()
    ]
    driver = {"name": "fix-webhooks", "version": __version__, "rules": rules}
    run = {"tool": {"driver": driver}, "results": list(map(_sarif_result, findings))}
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _sarif_result(finding: Finding) -> dict[str, Any]:
    place = _place_to_open(finding)
    location: dict[str, Any] = {"artifactLocation": {"uri": _uri(place.file)}}
    if place.line:
        location["region"] = {"startLine": place.line}
    return {
        "ruleId": finding.rule.id,
        "ruleIndex": all_rules().index(finding.rule),
        "level": _SARIF_LEVELS[finding.severity],
        "message": {"text": _paragraph(finding)},
        "locations": [{"physicalLocation": location}],
    }


def as_github(findings: Findings) -> str:
    """Workflow commands, which GitHub shows as annotations."""
    lines = []
    for finding in findings:
        place = _place_to_open(finding)
        is_file = place.file not in (STANDARD_INPUT, CLUSTER)
        fields = {"file": place.file, "line": place.line} if is_file else {}
        named = (fields | {"title": finding.rule.id}).items()
        head = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in named if value)
        # The log shows only the message, so that names the place again.
        message = _escaped(printable(f"{finding.result.place or place}: {_paragraph(finding)}"))
        lines.append(f"::{_GITHUB_LEVELS[finding.severity]} {head}::{message}")
    return "\n".join([*lines, closing_line(findings), ""])


def _escaped(text: str, more: str = "") -> str:
    return text.translate({ord(char): f"%{ord(char):02X}" for char in f"%\r\n{more}"})


def _paragraph(finding: Finding) -> str:
    result = finding.result
    subject = f"{result.resource['kind']}/{result.resource['name']}: " if result.resource else ""
    message = result.message if result.message.endswith((".", "?")) else f"{result.message}."
    return f"{subject}{message} {finding.rule.why} {finding.remedy} {_cure(finding)}"


def _place_to_open(finding: Finding) -> Place:
    """For a pipe, the template that Helm names. A rendered line says nothing of its lines."""
    place = finding.result.place or Place(STANDARD_INPUT)
    template = finding.obj.template if finding.obj else ""
    if place.file != STANDARD_INPUT or not template:
        return place
    # Helm starts the path with the chart's name, wherever its folder is.
    guesses = (template, f"charts/{template}", template.partition("/")[2])
    return Place(next(filter(os.path.isfile, guesses), template), 1)


def _uri(file: str) -> str:
    if file in (STANDARD_INPUT, CLUSTER):
        return file.strip("<>")
    return Path(file).as_uri() if os.path.isabs(file) else quote(os.fsencode(file))


FORMATS = {"text": as_text, "json": as_json, "sarif": as_sarif, "github": as_github}
