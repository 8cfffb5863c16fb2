"""`fix-webhooks-kustomize`: stands in for kustomize, and is `fix-webhooks build` for `build`."""

import os

from ..krm import Outcome, UsageError
from ..loading.kustomize import BuildArguments
from ..loading.programs import callers_variable, require_program
from .build import run_build
from .inputs import settings_from_environment


def run(arguments: list[str]) -> Outcome:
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
        raise UsageError(f"one folder is built at a time, not {len(parsed.folders)}")
    flags = [*parsed.flags, f"--helm-command={parsed.helm}", f"--output={parsed.output}"]
    namespace = os.environ.get("ARGOCD_APP_NAMESPACE", "")
    return run_build(folder, settings_from_environment(), flags, namespace)
