"""Adds and removes a namespace in a webhook's selector."""

from ...model.exclusions import exclusion_terms
from ...model.selector import NAME_LABEL, Term
from ...model.webhook import Webhook


def exclude(webhook: Webhook, namespace: str) -> None:
    if terms := exclusion_terms(webhook):
        terms[0]["values"].append(namespace)
    else:
        term = Term(NAME_LABEL, "NotIn", (namespace,))
        webhook.at("namespaceSelector", "matchExpressions").append(term.to_data())


def include(webhook: Webhook, namespace: str) -> None:
    for term in exclusion_terms(webhook):
        values = term["values"].texts()
        if namespace in values:
            is_last = len(values) == 1
            (term if is_last else term["values"][values.index(namespace)]).delete()
            return
