"""Compares the manifests with the cluster's objects. Paths and managers are named, never values."""

from __future__ import annotations

import base64
import json
from collections.abc import Collection
from typing import Any

from ..krm import Field, KubeObject, Result, format_path
from ..model.defaults import as_stored, differing_paths
from ..model.install import Install
from ..model.selector import NAME_LABEL, Term
from ..model.webhook import Webhook, entry_name, is_configuration
from ..model.writers import AKS, SELECTOR_TERMS, WRITERS, writer_of
from .change import Change
from .forecast import applications, is_declared, position

_AKS_MANAGER = "admissionsenforcer"


class LiveComparison:
    """Collects `results` for standard error, and `changes` that the forecast could not know."""

    def __init__(self, install: Install, forecast: list[Change], trusted: Collection[str]) -> None:
        self._install = install
        self._trusted = trusted
        self._forecast = {(change.obj, change.webhook, change.path): change for change in forecast}
        self.results: list[Result] = []
        self.changes: list[Change] = []

    def compare(self, live_objects: list[KubeObject]) -> int:
        """Returns the number of objects that are on both sides."""
        inventory = self._install.inventory
        live = {(o.kind, o.name, o.namespace): o for o in live_objects}
        live |= {(o.kind, o.name, ""): o for o in live_objects}
        configs = inventory.configurations()
        others = inventory.deployed([*inventory.of_kind("Secret"), *applications(inventory)])
        compared = 0
        for obj in (*configs, *others):
            namespace = "" if is_configuration(obj) else inventory.namespace_of(obj)
            if counterpart := live.get((obj.kind, obj.name, namespace)):
                compared += 1
                compare = {"Secret": self._secret, "Application": self._application}
                compare.get(obj.kind, self._configuration)(obj, counterpart)
            elif is_configuration(obj):
                self.results.append(obj.root.result("warning", "is not in the live file"))
        return compared

    def _configuration(self, config: KubeObject, live: KubeObject) -> None:
        live_entries = {entry_name(entry): entry for entry in live["webhooks"].items()}
        owners = _Owners(live)
        for entry in config["webhooks"].items():
            webhook = Webhook(entry)
            if counterpart := live_entries.pop(webhook.name, None):
                self._webhook(webhook, counterpart, owners)
            else:
                message = f"webhook {webhook.name} is missing from the cluster; it gets no rule"
                self.results.append(entry.result("warning", message))
        for name, entry in live_entries.items():
            change = Change(config, "", (), (name, int(entry.path[-1])))
            what = f"webhook {name} is only in the cluster"
            self._judge(config["webhooks"], what, change, owners.of(name, ()))

    def _webhook(self, webhook: Webhook, live: Field, owners: _Owners) -> None:
        for found in differing_paths(as_stored(webhook.field), as_stored(live)):
            path = tuple(map(str, found))
            managers = owners.of(webhook.name, path)
            if path == SELECTOR_TERMS and self._added_terms(webhook, live, managers):
                continue
            writer = (
                None if path == SELECTOR_TERMS else writer_of(self._install.signs, webhook, path)
            )
            if writer and writer.sign(self._install.signs, webhook) not in (
                True,
                live.at(*path).value,
            ):
                writer = None  # it is known to write another value
            change = Change(webhook.config, writer.name if writer else "", path, position(webhook))
            what = f"webhook {webhook.name}: {format_path(path)} differs"
            self._judge(webhook.field.at(*path), what, change, managers, is_declared(webhook, path))

    def _added_terms(self, webhook: Webhook, live: Field, managers: list[str]) -> bool:
        """Judges each new term by itself, if the cluster has only added to git's."""
        declared = [Term.read(term).to_data() for term in webhook.field.at(*SELECTOR_TERMS).items()]
        terms = [Term.read(term) for term in live.at(*SELECTOR_TERMS).items()]
        if [term.to_data() for term in terms if term.to_data() in declared] != declared:
            return False
        come_last = [term.to_data() for term in terms[: len(declared)]] == declared
        for index, term in reversed(list(enumerate(terms))):
            if term.to_data() in declared:
                continue
            change = Change(
                webhook.config,
                self._writer_of_term(webhook, term, managers),
                SELECTOR_TERMS,
                position(webhook),
                terms=(term,),
                term_indexes=(index,) if come_last else (),
            )
            what = f"webhook {webhook.name}: namespaceSelector has the new term {term}"
            if term.key == NAME_LABEL and term.operator == "NotIn":
                what += " (GKE Autopilot adds such a term, but so would tampering)"
            field = webhook.field["namespaceSelector"]
            self._judge(field, what, change, managers, is_declared(webhook, SELECTOR_TERMS))
        return True

    def _writer_of_term(self, webhook: Webhook, term: Term, managers: list[str]) -> str:
        for writer in WRITERS:
            is_seen = writer is AKS and _AKS_MANAGER in managers
            is_its_term = term.to_data() in [own.to_data() for own in writer.terms]
            if is_its_term and (is_seen or writer.sign(self._install.signs, webhook)):
                return writer.name
        return ""

    def _secret(self, secret: KubeObject, live: KubeObject) -> None:
        encoded = {
            key: base64.b64encode(text.encode()).decode()
            for key, text in secret["stringData"].text_map().items()
        }
        owners = _Owners(live)
        for key, value in (secret["data"].text_map() | encoded).items():
            if "".join(value.split()) != live["data"][key].text():
                path = ("data", key)
                known = self._forecast.get((secret, None, path))
                namespace = self._install.inventory.namespace_of(secret)
                change = known or Change(secret, "", path, namespace=namespace)
                self._judge(secret["data"][key], f"data.{key} differs", change, owners.of("", path))

    def _application(self, application: KubeObject, live: KubeObject) -> None:
        declared, found = (
            set(obj["metadata"]["finalizers"].texts()) for obj in (application, live)
        )
        managers = _describe(_Owners(live).of("", ("metadata", "finalizers")))
        for finalizer in sorted(declared ^ found):
            is_hook = finalizer.startswith(("pre-delete-finalizer.", "post-delete-finalizer."))
            verdict = "the finalizer rule covers it" if is_hook else "it gets no rule"
            message = f"finalizer {finalizer} differs, {managers}; {verdict}"
            self.results.append(application.root.result("info" if is_hook else "warning", message))

    def _judge(
        self, field: Field, what: str, change: Change, managers: list[str], declared: bool = True
    ) -> None:
        trusted = [manager for manager in managers if manager in self._trusted]
        writer = change.writer or (f"{trusted[0]} (trusted with --trust)" if trusted else "")
        if not writer:
            verdict = "no known writer explains it, so it gets no rule"
        elif not declared:
            verdict = f"expected from {writer}; git does not declare it, so it needs no rule"
        else:
            verdict = f"expected from {writer}"
            known = self._forecast.get((change.obj, change.webhook, change.path))
            if not (known and known.writer == writer):
                self.changes.append(change._replace(writer=writer))
        message = f"{what}, {_describe(managers)}; {verdict}"
        self.results.append(field.result("info" if writer else "warning", message))


def _describe(managers: list[str]) -> str:
    return f"written by {' and '.join(managers)}" if managers else "with no manager on record"


class _Owners:
    """Who wrote which field, from `metadata.managedFields`."""

    def __init__(self, live: KubeObject) -> None:
        self._trees: list[tuple[str, dict[str, Any]]] = []
        for entry in live["metadata"]["managedFields"].items():
            fields = entry["fieldsV1"]
            by_webhook = {"": fields.mapping()}
            for key, tree in fields["f:webhooks"].mapping().items():
                if key.startswith("k:"):
                    try:
                        by_webhook[json.loads(key[2:])["name"]] = tree
                    except (ValueError, KeyError, TypeError):
                        raise fields.error("managedFields has a malformed key") from None
            self._trees.append((entry["manager"].text(), by_webhook))

    def of(self, webhook: str, path: tuple[str, ...]) -> list[str]:
        if path and path[0].endswith("Selector"):
            path = path[:1]  # a selector has one owner as a whole
        managers = []
        for manager, by_webhook in self._trees:
            tree = by_webhook.get(webhook)
            for step in path:
                tree = tree.get(f"f:{step}") if isinstance(tree, dict) else None
            if tree is not None:
                managers.append(manager)
        return list(dict.fromkeys(managers))
