"""What Kustomize may still do to an exclusion after this run."""

from collections.abc import Iterator

from ...krm import Result, Severity
from ...model.backend import Backend
from ...model.install import Install
from ...model.matcher import matched_actions
from ...model.sparing import written_expression
from ...model.startup import STARTUP_ACTIONS
from ...model.webhook import Webhook

WAY_OUT = "use `fix-webhooks build`, or also list fix-webhooks last under transformers"


def doubt_later_edits(install: Install, webhook: Webhook, *, is_changed: bool) -> Iterator[Result]:
    edits = (edit for edit in install.context.later_edits if edit.may_edit(webhook))
    if not (edit := next(edits, None)):
        return
    if is_changed:
        message = f"{edit.origin} is applied afterwards, and may undo its exclusion"
        yield webhook.result("error", f"{message}; {WAY_OUT}")
    elif matched_actions(webhook, STARTUP_ACTIONS):
        message = f"{edit.origin} is applied afterwards, and may make it block its own pods"
        yield webhook.result("warning", f"{message}; {WAY_OUT}")


def doubt_later_renames(install: Install, webhook: Webhook) -> Iterator[Result]:
    """An overlay is only a warning, since it may never be built, or run the fix itself."""
    if not (expression := written_expression(webhook)):
        return
    from ...model.later_renames import LaterRename, later_renames

    tree, config = install.inventory.tree, webhook.owner
    edits: list[tuple[Severity, LaterRename]] = [
        ("error", edit) for edit in install.context.later_edits if isinstance(edit, LaterRename)
    ]
    for includer in tree.includers(config):
        severity: Severity = "error" if includer in tree.kustomizations(config) else "warning"
        edits += [(severity, edit) for edit in later_renames(includer)]
    for severity, edit in edits:
        if edit.may_defeat(expression):
            message = f"{edit.origin} is applied afterwards, and changes what spares its backend"
            yield webhook.result(severity, f"{message}; {WAY_OUT}")
            return


def warn_of_overlays(install: Install, webhook: Webhook, backend: Backend) -> Iterator[Result]:
    for overlay in install.inventory.tree.includers(webhook.owner):
        namespace = overlay["namespace"].text()
        if namespace and namespace != backend.namespace:
            yield overlay["namespace"].result(
                "warning",
                f"this moves the backend of webhook {webhook.name} out of the excluded "
                f"{backend.namespace}; list fix-webhooks under this overlay's transformers",
            )
