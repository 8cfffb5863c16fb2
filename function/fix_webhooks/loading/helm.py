"""Finds the real helm."""

import os

from ..krm import KrmError

# The helms that callers above this process already chose. If one of them led here, it is a
# link or a script to fix-webhooks-helm, and choosing it again would never end.
CALLERS_VARIABLE = "FIX_WEBHOOKS_HELM_CALLERS"


def find_helm() -> tuple[str, dict[str, str]]:
    """The program, and the environment to run it in."""
    environment = dict(os.environ)
    tried = [path for path in environment.get(CALLERS_VARIABLE, "").split(os.pathsep) if path]
    for folder in os.get_exec_path():
        helm = os.path.join(folder, "helm")
        real = os.path.realpath(helm)
        if os.path.isfile(real) and os.access(real, os.X_OK) and real not in tried:
            environment[CALLERS_VARIABLE] = os.pathsep.join([*tried, real])
            return helm, environment
    raise KrmError("helm is not on PATH" + (", except as fix-webhooks-helm" if tried else ""))
