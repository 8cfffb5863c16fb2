"""A webhook that is safe as it is gets no exclusion, which is wrong if Kustomize then ends that."""

from collections.abc import Iterator

from ...krm import Result
from ...model.backend import Backend
from ...model.install import Install
from ...model.later import LaterEdit
from ...model.later_steps import PolicyEdit, SelectorEdit
from ...model.startup import self_interception
from ...model.webhook import Webhook
from .doubts import WAY_OUT


def refuse_later_deadlocks(install: Install) -> Iterator[Result]:
    settings = install.settings
    edits = [e for e in install.context.later_edits if isinstance(e, PolicyEdit | SelectorEdit)]
    for webhook in install.webhooks() if edits and settings.self_exclusion != "never" else ():
        backend = install.backends.known(webhook)
        if backend and not settings.skips(webhook.name):
            own = [edit for edit in edits if edit.may_edit(webhook)]
            if edit := next(_harmful(install, webhook, backend, own), None):
                yield webhook.result(
                    "error",
                    f"{edit.origin} is applied afterwards, and may make it block its own pods; "
                    f"{WAY_OUT}",
                )


def _harmful(
    install: Install, webhook: Webhook, backend: Backend, edits: list[PolicyEdit | SelectorEdit]
) -> Iterator[LaterEdit]:
    closing = [edit for edit in edits if isinstance(edit, PolicyEdit)]
    is_closed = install.fails_closed(webhook)
    if not edits or not (is_closed or closing):
        return
    found = self_interception(install, webhook, backend)
    if found.request and not is_closed:
        yield from closing
    for edit in (edit for edit in edits if isinstance(edit, SelectorEdit)):
        is_what_spares = any(reason.startswith(edit.selector) for reason in found.spared_by)
        terms = [term.value for term in webhook.at(edit.selector, "matchExpressions").items()]
        keeps_terms = terms and all(map(edit.writes, terms))
        if is_what_spares and not keeps_terms and not edit.writes(backend.namespace):
            yield edit
