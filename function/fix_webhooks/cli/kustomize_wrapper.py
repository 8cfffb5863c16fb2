"""`fix-webhooks-kustomize`: stands in for kustomize, and is `fix-webhooks build` for `build`."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..loading.kustomize_run import BuildArguments, KustomizeRun
from ..loading.programs import callers_variable, misuse, require_program
from .build import finish
from .flags import CONFIG_VARIABLE

if TYPE_CHECKING:
    from ..krm import Outcome


def start(arguments: list[str]) -> Callable[[], Outcome]:
    verb = next((word for word in arguments if not word.startswith("-")), "")
    wants_help = "--help" in arguments or "-h" in arguments
    # Below another fix-webhooks, that one does the fixing.
    if verb != "build" or wants_help or callers_variable("kustomize") in os.environ:
        kustomize, environment = require_program("kustomize")
        os.execve(kustomize, [kustomize, *arguments], environment)
    arguments.remove(verb)
    parsed = BuildArguments.parse(arguments)
    folder, *others = parsed.folders or [os.curdir]
    if others:
        raise misuse(f"one folder is built at a time, not {len(parsed.folders)}")
    options = Namespace(
        config=os.environ.get(CONFIG_VARIABLE),
        assignments=[],
        namespace=os.environ.get("ARGOCD_APP_NAMESPACE", ""),
        quiet=False,
    )
    return partial(finish, KustomizeRun(folder, parsed), options)
