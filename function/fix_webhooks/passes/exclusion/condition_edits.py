"""Adds, replaces and removes the match condition that spares a webhook's backend."""

from ...krm import Field
from ...model.sparing import CONDITION_NAME
from ...model.webhook import Webhook

_MOST_CONDITIONS = 64


def _entry(webhook: Webhook) -> Field | None:
    entries = webhook.at("matchConditions").items()
    return next((entry for entry in entries if entry["name"].text() == CONDITION_NAME), None)


def has_room(webhook: Webhook) -> bool:
    return len(webhook.conditions) < _MOST_CONDITIONS or _entry(webhook) is not None


def write_condition(webhook: Webhook, expression: str) -> None:
    if (entry := _entry(webhook)) is not None:
        entry["expression"].set(expression)
    else:
        webhook.at("matchConditions").append({"name": CONDITION_NAME, "expression": expression})


def remove_condition(webhook: Webhook) -> None:
    if (entry := _entry(webhook)) is not None:
        (webhook.at("matchConditions") if len(webhook.conditions) == 1 else entry).delete()
