"""A webhook that fails open gets no exclusion, which is wrong if Kustomize then closes it."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from ..krm import Result
from ..model.install import Install
from ..model.later_steps import PolicyEdit
from ..model.startup import self_interception


def refuse_later_closing(install: Install) -> Iterator[Result]:
    settings = install.settings
    edits = [edit for edit in install.context.later_edits if isinstance(edit, PolicyEdit)]
    for webhook in install.webhooks() if edits and settings.self_exclusion != "never" else ():
        edit = next((edit for edit in edits if edit.may_edit(webhook)), None)
        backend = install.backends.known(webhook)
        is_skipped = any(fnmatchcase(webhook.name, glob) for glob in settings.skip_webhooks)
        if edit is None or backend is None or is_skipped or install.fails_closed(webhook):
            continue
        if self_interception(install, webhook, backend).request:
            yield webhook.result(
                "error",
                f"{edit.origin} is applied afterwards, and may make it fail closed on its own "
                "pods; use `fix-webhooks build`, or also list fix-webhooks last under transformers",
            )
