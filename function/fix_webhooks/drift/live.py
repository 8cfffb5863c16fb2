"""Compares the manifests with the cluster's objects. Paths and managers are named, never values."""

from __future__ import annotations

import base64
import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..krm import Field, KubeObject, Place, Result, Stream, UsageError, format_path
from ..model.defaults import as_stored, client_as_stored, differing_paths
from ..model.endpoint import Endpoint, endpoint_of
from ..model.identity import is_cluster_scoped
from ..model.install import Install
from ..model.selector import NAME_LABEL, Term
from ..model.webhook import Webhook, is_configuration
from ..model.writers import SELECTOR_TERMS, WRITERS, Writer, writer_of
from .change import Change
from .forecast import applications, is_declared
from .rendered import Rendered


def compare_with_live(
    install: Install,
    rendered: Rendered,
    changes: list[Change],
    live: Stream,
    trusted: Collection[str],
) -> list[Result]:
    """Adds to `changes` what the forecast could not know."""
    comparison = _Comparison(install, rendered, changes, trusted)
    place = Place(live.file)
    if not comparison.compare(live.objects):
        raise UsageError("has none of the manifests' endpoints, Secrets or Applications", place)
    changes += comparison.changes
    results = comparison.results or [Result("info", "no field differs", place)]
    if not any(obj["metadata"]["managedFields"] for obj in live.objects):
        message = "has no managedFields; add --show-managed-fields to kubectl get"
        results.append(Result("warning", message, place))
    return results


class _Comparison:
    def __init__(
        self, install: Install, rendered: Rendered, forecast: list[Change], trusted: Collection[str]
    ) -> None:
        self._install = install
        self._trusted = trusted
        self._forecast = {change.key: change for change in forecast}
        self._rendered = rendered
        self.results: list[Result] = []
        self.changes: list[Change] = []

    def compare(self, live_objects: list[KubeObject]) -> int:
        """Returns the number of objects that are on both sides."""
        inventory = self._install.inventory
        live = {(o.kind, o.name, o.namespace): o for o in live_objects}
        live |= {(o.kind, o.name, ""): o for o in live_objects}
        others = inventory.deployed([*inventory.of_kind("Secret"), *applications(inventory)])
        by_kind = {"Secret": self._secret, "Application": self._application}
        compared = 0
        for obj in (*self._install.endpoint_owners(), *others):
            namespace = "" if is_cluster_scoped(obj) else inventory.namespace_of(obj)
            if counterpart := live.get((obj.kind, obj.name, namespace)):
                compared += 1
                compare = self._configuration if is_configuration(obj) else self._other_endpoint
                by_kind.get(obj.kind, compare)(obj, counterpart)
            elif obj.kind not in by_kind and (is_configuration(obj) or endpoint_of(obj)):
                self.results.append(obj.root.result("warning", "is not in the live file"))
        return compared

    def _configuration(self, config: KubeObject, live: KubeObject) -> None:
        live_webhooks = {hook.name: hook for hook in map(Webhook, live["webhooks"].items())}
        owners = _Owners(live)
        for webhook in self._install.webhooks_of(config):
            if counterpart := live_webhooks.pop(webhook.name, None):
                self._endpoint(webhook, counterpart, owners)
            else:
                message = f"webhook {webhook.name} is missing from the cluster; it gets no rule"
                self.results.append(webhook.field.result("warning", message))
        for name, webhook in live_webhooks.items():
            change = replace(Change.of(webhook, "", ()), obj=config)
            what = f"webhook {name} is only in the cluster"
            self._judge(config["webhooks"], what, change, owners.of(name, ()))

    def _other_endpoint(self, obj: KubeObject, live: KubeObject) -> None:
        for endpoint in self._install.endpoints_of(obj):
            if counterpart := endpoint_of(live):
                self._endpoint(endpoint, counterpart, _Owners(live))
            else:
                message = "is missing from the cluster; it gets no rule"
                self.results.append(endpoint.result("warning", message))

    def _endpoint(self, endpoint: Endpoint, live: Endpoint, owners: _Owners) -> None:
        for found in differing_paths(_as_stored(endpoint), _as_stored(live)):
            path = tuple(map(str, found))
            change = Change.of(endpoint, "", path)
            managers = owners.of(endpoint.name, change.path)
            if path != SELECTOR_TERMS:
                writer = writer_of(self._install.evidence, endpoint, path)
                if writer and writer.value in (None, live.at(*path).value):
                    change = replace(change, writer=writer.name)
            elif self._added_terms(endpoint, live, managers):
                continue
            what = f"{endpoint.part}: {format_path(change.path)} differs"
            self._judge(endpoint.at(*path), what, change, managers, is_declared(endpoint, path))

    def _added_terms(self, webhook: Endpoint, live: Endpoint, managers: list[str]) -> bool:
        """Judges each new term by itself, if the cluster has only added to git's."""
        declared = [Term.read(term) for term in webhook.at(*SELECTOR_TERMS).items()]
        terms = [Term.read(term) for term in live.at(*SELECTOR_TERMS).items()]
        if [term for term in terms if term in declared] != declared:
            return False
        come_last = terms[: len(declared)] == declared
        for index, term in reversed(list(enumerate(terms))):
            if term in declared:
                continue
            writer = self._writer_of_term(webhook, term, managers)
            change = replace(
                Change.of(webhook, writer.name if writer else "", SELECTOR_TERMS),
                terms=(term,),
                term_indexes=(index,) if come_last and (declared or not index) else (),
                cure=writer.cure if writer else "",
            )
            what = f"{webhook.part}: namespaceSelector has the new term {term}"
            if term.key == NAME_LABEL and term.operator == "NotIn":
                what += " (GKE Autopilot adds such a term, but so would tampering)"
            field = webhook.field["namespaceSelector"]
            self._judge(field, what, change, managers, is_declared(webhook, SELECTOR_TERMS))
        return True

    def _writer_of_term(self, webhook: Endpoint, term: Term, managers: list[str]) -> Writer | None:
        for writer in (writer for writer in WRITERS if term in writer.terms):
            if writer.manager in managers or writer.is_present(self._install.evidence, webhook):
                return writer
        return None

    def _secret(self, secret: KubeObject, live: KubeObject) -> None:
        encoded = {
            key: base64.b64encode(text.encode()).decode()
            for key, text in secret["stringData"].text_map().items()
        }
        owners = _Owners(live)
        for key, value in (secret["data"].text_map() | encoded).items():
            if "".join(value.split()) != live["data"][key].text():
                path = ("data", key)
                namespace = self._install.inventory.namespace_of(secret)
                change = Change(secret, "", path, namespace=namespace)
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
        if field in self._rendered:
            writer, verdict = "", "the chart may make it on every render, so it gets no rule"
        elif not writer:
            verdict = "no known writer explains it, so it gets no rule"
        elif not declared:
            verdict = f"expected from {writer}; git does not declare it, so it needs no rule"
        else:
            verdict = f"expected from {writer}"
            known = self._forecast.get(change.key)
            if not (known and known.writer == writer):
                self.changes.append(replace(change, writer=writer))
        message = f"{what}, {_describe(managers)}; {verdict}"
        self.results.append(field.result("info" if writer else "warning", message))


def _as_stored(endpoint: Endpoint) -> dict[str, Any]:
    if isinstance(endpoint, Webhook):
        return as_stored(endpoint.field)
    return {"clientConfig": client_as_stored(endpoint.client)}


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
