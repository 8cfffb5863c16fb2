"""What the user has written below a build's folder, and the build would pass over in silence."""

import os
from collections.abc import Iterator

from ..krm import Place, Result
from ..settings.layers import Layer
from .kustomization import with_included
from .kustomize_run import BuildArguments
from .later_edits import is_ours
from .settings_file import SETTINGS_FILE


def overlooked(folder: str, arguments: BuildArguments, layers: list[Layer]) -> Iterator[Result]:
    skips_exec = arguments.turns_on("--enable-alpha-plugins") and not arguments.turns_on(
        "--enable-exec"
    )
    has_no_settings = any(layer.is_fallback and not layer.values for layer in layers)
    for index, kustomization in enumerate(with_included([folder])):
        file = kustomization.path(SETTINGS_FILE)
        if index and has_no_settings and os.path.exists(file) and not _has_own_file(folder):
            message = f"is not read; the settings of this build go in {folder}"
            yield Result("warning", message, Place(file))
        for config in kustomization.configs("generators", "transformers") if skips_exec else ():
            function = config.annotations.get("config.kubernetes.io/function", "")
            if is_ours(config) and "exec" in function:
                message = "Kustomize skips this function without --enable-exec; add that flag"
                yield config.root.result("error", message)


def _has_own_file(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, SETTINGS_FILE))
