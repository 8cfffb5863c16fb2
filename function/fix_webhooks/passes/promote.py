"""The `promoteHooks` setting."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Result
from ..model.install import Install
from ..model.lifecycle import AFTER, Lifecycle, make_plain
from ..model.webhook import entry_name


def promote_hooks(install: Install) -> Iterator[Result]:
    if not install.settings.promote_hooks:
        return
    for config in install.inventory.configurations():
        lifecycle = Lifecycle(config)
        if lifecycle.phase == AFTER:
            yield config.root.changed(f"made this {lifecycle} a plain configuration")
            make_plain(config)
            install.promoted.update((config, entry_name(e)) for e in config["webhooks"].items())
