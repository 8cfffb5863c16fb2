"""Adds and removes a namespace in a webhook's selector."""

from __future__ import annotations

from ...krm import Field
from ...model.selector import NAME_LABEL, Term
from ...model.webhook import Webhook


def _exclusion_terms(webhook: Webhook) -> list[Field]:
    terms = webhook.field.at("namespaceSelector", "matchExpressions").items()
    return [t for t in terms if t["key"].text() == NAME_LABEL and t["operator"].text() == "NotIn"]


def is_excluded(webhook: Webhook, namespace: str) -> bool:
    return any(namespace in term["values"].texts() for term in _exclusion_terms(webhook))


def exclude(webhook: Webhook, namespace: str) -> None:
    if terms := _exclusion_terms(webhook):
        terms[0]["values"].append(namespace)
    else:
        term = Term(NAME_LABEL, "NotIn", [namespace])
        webhook.field.at("namespaceSelector", "matchExpressions").append(term.to_data())


def include(webhook: Webhook, namespace: str) -> None:
    for term in _exclusion_terms(webhook):
        values = term["values"].texts()
        if namespace in values:
            is_last = len(values) == 1
            (term if is_last else term["values"].items()[values.index(namespace)]).delete()
            return
