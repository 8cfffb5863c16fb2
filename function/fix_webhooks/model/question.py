"""A request as a user types it, and whether an endpoint would be called for it."""

import re
from collections.abc import Iterator

from ..krm import UsageError
from .coverage import coverage_of
from .endpoint import CRD, Endpoint
from .install import Install
from .matcher import Answer, Request, Verdict, judge, rules_match
from .resources import Resource, Resources
from .selector import NAME_LABEL, UNLISTED_VALUE, Labels, Selector
from .webhook import Webhook
from .writers import REQUEST_RULES, writer_of

_OPERATIONS = ("CREATE", "UPDATE", "DELETE", "CONNECT")
_FORM = re.compile(
    r"(?P<operation>\w+) (?P<name>\w[\w-]*)(?P<sub>/\w+)?(?:\.(?P<group>[\w.-]+))?"
    r"(?P<late_sub>/\w+)?(?: (?P<namespace>[\w-]+))?"
)
_NO_NAMESPACE = "no namespace is given"
_SPARES = Verdict(Answer.SPARES)


class Question:
    """`OPERATION RESOURCE[.GROUP] [NAMESPACE]`. The object and its sender are not known."""

    def __init__(self, text: str, install: Install) -> None:
        parts = _FORM.fullmatch(" ".join(text.lower().split()))
        if not parts:
            raise UsageError("a request is OPERATION RESOURCE[.GROUP] [NAMESPACE]: CREATE pods web")
        operation = parts["operation"].upper()
        if operation not in _OPERATIONS:
            hint = "; a patch or an apply is an UPDATE" * (operation in ("PATCH", "APPLY"))
            raise UsageError(f"a request's operation is one of {', '.join(_OPERATIONS)}{hint}")
        self._install = install
        self._resource = resource = _resolve(install, parts["name"], parts["group"] or "")
        subresource = parts["sub"] or parts["late_sub"] or ""
        self._action = operation, resource.group, resource.plural + subresource
        self._namespace = parts["namespace"] or install.context.namespace

    def answer(self, endpoint: Endpoint) -> Verdict:
        if not isinstance(endpoint, Webhook):
            return self._other_answer(endpoint)
        install = self._install
        verdicts = {verdict.answer: verdict for verdict in self._verdicts(endpoint)}
        if found := verdicts.get(Answer.INTERCEPTS) or verdicts.get(Answer.CANNOT_TELL):
            return found
        is_unwritten = not endpoint.rules or writer_of(install.evidence, endpoint, REQUEST_RULES)
        if is_unwritten and not coverage_of(install).is_cluster:
            return Verdict(Answer.CANNOT_TELL, "its rules may be written at run time")
        return _SPARES

    def _other_answer(self, endpoint: Endpoint) -> Verdict:
        owner = endpoint.owner
        if owner.kind == CRD and owner.name == str(self._resource):
            return Verdict(Answer.CANNOT_TELL, "only a change of version calls it")
        if owner.kind != CRD and endpoint.field["group"].text() == self._resource.group:
            return Verdict(Answer.INTERCEPTS)
        return _SPARES

    def _verdicts(self, webhook: Webhook) -> Iterator[Verdict]:
        """One for each version and scope that the request may have."""
        resource = self._resource
        versions = {version for rule in webhook.rules for version in rule.versions}
        if resource.is_built_in:
            versions &= {"*", "v1", "v2"}
        scopes = [True, False] if resource.is_namespaced is None else [resource.is_namespaced]
        if resource.is_namespaced is None and self._namespace:
            scopes = [True]
        for version in sorted({"v1" if version == "*" else version for version in versions}):
            for is_namespaced in scopes:
                if rules_match(webhook, self._action, namespaced=is_namespaced, version=version):
                    yield self._verdict(webhook, is_namespaced, version)

    def _verdict(self, webhook: Webhook, is_namespaced: bool, version: str) -> Verdict:
        request = Request(self._action, None, None, version)
        if not (is_namespaced or request.is_for_namespace):
            return judge(webhook, request)
        if webhook.conditions and not self._namespace:
            return Verdict(Answer.CANNOT_TELL, _NO_NAMESPACE)
        labels, why_unsure = self._namespace_labels(webhook)
        if is_namespaced:
            request.namespace = labels
        else:
            request.labels, request.name = labels, self._namespace or None
        verdict = judge(webhook, request)
        is_sure = not why_unsure or verdict.answer == Answer.SPARES
        return verdict if is_sure else Verdict(Answer.CANNOT_TELL, why_unsure)

    def _namespace_labels(self, webhook: Webhook) -> tuple[Labels, str]:
        """Where a label is not known, the value that the webhook would select, and a doubt."""
        inventory, name = self._install.inventory, self._namespace
        selector = webhook.namespace_selector
        if str(self._resource) == "namespaces":
            selector = selector + webhook.object_selector
        if name and inventory.named("Namespace", name, "", near=webhook.owner):
            return inventory.namespace_labels(name, webhook.owner), ""
        known = {NAME_LABEL: name} if name else {}
        if all(term.key in known for term in selector):
            return known, ""
        why = f"the labels of namespace {name} are not known" if name else _NO_NAMESPACE
        return _selected_labels(selector) | known, why


def _selected_labels(selector: Selector) -> dict[str, str]:
    labels = {}
    for key in {term.key for term in selector}:
        terms = [term for term in selector if term.key == key]
        for value in (UNLISTED_VALUE, *(value for term in terms for value in term.values)):
            if all(term.admits(value) for term in terms):
                labels[key] = value
    return labels


def _resolve(install: Install, name: str, group: str) -> Resource:
    """A name that is misspelt must not pass for one that nothing intercepts."""
    found = Resources(install.inventory).named(name, group)
    if not found and group:
        return Resource(group, name)
    found = found or list(
        {
            Resource(each, name)
            for webhook in install.webhooks()
            for rule in webhook.rules
            if any(pattern.partition("/")[0] == name for pattern in rule.resources)
            for each in set(rule.groups) - {"*"}
        }
    )
    if not found:
        raise UsageError(f"the resource {name} is not known; give its plural and its API group")
    if len(found) > 1:
        raise UsageError(f"the resource {name} may be {' or '.join(sorted(map(str, found)))}")
    return found[0]
