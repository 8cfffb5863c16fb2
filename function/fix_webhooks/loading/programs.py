"""Finds the real helm and the real Kustomize, either of which this program may stand in for."""

import os
from collections.abc import Mapping

# Set below `build`, to the folder of its journal.
JOURNAL_VARIABLE = "FIX_WEBHOOKS_BUILD"
# `build` hands the user's own --helm-command down in this.
HELM_VARIABLE = "FIX_WEBHOOKS_HELM"


def callers_variable(name: str) -> str:
    """It lists the programs that callers above this process already chose for `name`.

    If one of them led here, it is a link or a script to the stand-in, and choosing it again would
    never end.
    """
    return f"FIX_WEBHOOKS_{name.upper()}_CALLERS"


def find_program(
    name: str, environment: Mapping[str, str], command: str = ""
) -> tuple[str, dict[str, str]] | None:
    """The program, and the environment to run it in. `command` is the user's name for it."""
    variable, command = callers_variable(name), command or name
    tried = [path for path in environment.get(variable, "").split(os.pathsep) if path]
    for folder in [""] if os.sep in command else os.get_exec_path(environment):
        program = os.path.abspath(os.path.join(folder, command))
        real = os.path.realpath(program)
        if os.path.isfile(real) and os.access(real, os.X_OK) and real not in tried:
            return program, {**environment, variable: os.pathsep.join([*tried, real])}
    return None


def not_found(message: str) -> Exception:
    from ..krm import KrmError  # a program that is found starts before `krm` is imported

    return KrmError(message)


def misuse(message: str) -> Exception:
    from ..krm import UsageError

    return UsageError(message)


def require_program(name: str, command: str = "") -> tuple[str, dict[str, str]]:
    if found := find_program(name, os.environ, command):
        return found
    if os.sep in command:
        raise not_found(f"{command} is not an executable file")
    but = f", except as fix-webhooks-{name}" if callers_variable(name) in os.environ else ""
    raise not_found(f"{command or name} is not on PATH{but}")


def find_helm() -> tuple[str, dict[str, str]]:
    is_first = callers_variable("helm") not in os.environ
    return require_program("helm", os.environ.get(HELM_VARIABLE, "") if is_first else "")
