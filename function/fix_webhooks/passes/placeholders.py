"""Deletes placeholders that every apply would write over a value filled in at run time."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Result
from ..model.install import Install
from ..model.webhook import Webhook, is_placeholder_ca
from ..model.writers import CA_BUNDLE, RULES, writer_of


def delete_placeholders(install: Install) -> Iterator[Result]:
    for entry in install.entries():
        client = entry["clientConfig"]
        placeholders: list[tuple[str, ...]] = []
        if "caBundle" in client.mapping() and is_placeholder_ca(client["caBundle"]):
            placeholders.append(CA_BUNDLE)
        if "rules" in entry.mapping() and not entry["rules"].value:
            placeholders.append(RULES)
        for path in placeholders:
            webhook = Webhook(entry)
            if writer := writer_of(install.signs, webhook, path):
                yield entry.at(*path).changed(
                    f"webhook {webhook.name}: removed the placeholder {path[-1]}, "
                    f"because {writer.name} fills it",
                    webhook=webhook.name,
                )
                entry.at(*path).delete()
