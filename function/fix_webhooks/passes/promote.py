"""The `promoteHooks` setting."""

from collections.abc import Iterator

from ..krm import Result
from ..model.install import Install
from ..model.lifecycle import Lifecycle, Phase
from .edits import make_plain

_WHY_NOT = {
    Phase.SKIPPED: "Argo CD never applies it",
    Phase.TRANSIENT: "it is not meant to stay in the cluster",
    Phase.BEFORE: "a pre-install Job may need it",
}


def promote_hooks(install: Install) -> Iterator[Result]:
    if not install.settings.promote_hooks:
        return
    for config in install.inventory.configurations:
        lifecycle = Lifecycle.of(config)
        phase = lifecycle.phase
        if phase == Phase.AFTER and lifecycle.runs_before:
            phase = Phase.BEFORE
        if phase == Phase.AFTER:
            make_plain(config)
            install.promoted.update((config, hook.name) for hook in install.webhooks_of(config))
            yield config.root.changed(f"made this {lifecycle} a plain configuration")
        elif phase != Phase.PLAIN:
            message = f"promoteHooks left this {lifecycle} alone, because {_WHY_NOT[phase]}"
            yield config.root.result("warning", message)
