"""Which findings the user has turned off."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from ..krm import UsageError
from .rule import all_rules

# Configs and annotations written for an earlier release may still name these.
_RETIRED = ("fail-open-self",)


def why_unknown(rule_id: str) -> str:
    """Empty for the id of a rule."""
    known = [rule.id for rule in all_rules()]
    if rule_id in known or rule_id in _RETIRED:
        return ""
    from difflib import get_close_matches

    close = get_close_matches(rule_id.lower(), known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"known are {', '.join(sorted(known))}"
    return f"unknown rule {rule_id}; {hint}"


class IgnoreRules:
    """The setting: each entry is `ID` or `ID:Kind/GLOB`."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._targets: dict[str, list[tuple[str, str]]] = {}
        for entry in entries:
            rule_id, colon, target = (part.strip() for part in entry.partition(":"))
            kind, _, name = (target if colon else "*/*").partition("/")
            if why := why_unknown(rule_id):
                raise UsageError(f"setting ignoreRules: {why}")
            if not (kind and name):
                raise UsageError(f"setting ignoreRules: {entry} must be ID or ID:Kind/NAME")
            self._targets.setdefault(rule_id, []).append((kind.lower(), name))

    def covers(self, rule_id: str, resource: Mapping[str, str] | None) -> bool:
        kind, name = (resource["kind"], resource["name"]) if resource else ("", "")
        return any(
            fnmatchcase(kind.lower(), kinds) and fnmatchcase(name, names)
            for kinds, names in self._targets.get(rule_id, ())
        )
