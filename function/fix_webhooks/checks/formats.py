"""Findings as text, JSON or SARIF."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .. import __version__
from ..krm import STANDARD_INPUT, Place
from .findings import Finding
from .rule import all_rules

_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def _cure(finding: Finding) -> str:
    return "fix-webhooks cures this." if finding.is_cured else "fix-webhooks does not cure this."


def as_text(findings: list[Finding]) -> str:
    blocks = [
        f"{finding.severity} [{finding.rule.id}] {finding.result}\n"
        f"    Why: {finding.rule.why}\n"
        f"    Remedy: {finding.remedy}\n"
        f"    {_cure(finding)}\n\n"
        for finding in findings
    ]
    counts = Counter(finding.severity for finding in findings)
    total = f"errors: {counts['error']}, warnings: {counts['warning']}, info: {counts['info']}\n"
    return "".join(blocks) + total


def as_json(findings: list[Finding]) -> str:
    return json.dumps([finding.to_result().to_data() for finding in findings], indent=2) + "\n"


def as_sarif(findings: list[Finding]) -> str:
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
    rule, result = finding.rule, finding.result
    place = result.place or Place(STANDARD_INPUT)
    location: dict[str, Any] = {"artifactLocation": {"uri": _uri(place.file)}}
    if place.line:
        location["region"] = {"startLine": place.line}
    subject = f"{result.resource['kind']}/{result.resource['name']}: " if result.resource else ""
    return {
        "ruleId": rule.id,
        "ruleIndex": all_rules().index(rule),
        "level": _SARIF_LEVELS[finding.severity],
        "message": {
            "text": f"{subject}{result.message}. {rule.why} {finding.remedy} {_cure(finding)}"
        },
        "locations": [{"physicalLocation": location}],
    }


def _uri(file: str) -> str:
    if file == STANDARD_INPUT:
        return "stdin"
    return Path(file).as_uri() if os.path.isabs(file) else quote(os.fsencode(file))


FORMATS = {"text": as_text, "json": as_json, "sarif": as_sarif}
