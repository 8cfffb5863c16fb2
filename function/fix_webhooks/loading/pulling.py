"""`helm pull`, made safe for builds that run side by side and share a chart's folder."""

import os
import subprocess
import tempfile


def pull_at_once(command: list[str], environment: dict[str, str]) -> int:
    """Kustomize takes a chart for whole once its folder is there, so it appears by a rename."""
    at = command.index("--untardir") + 1
    home = command[at]
    os.makedirs(home, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".pull-", dir=home) as scratch:
        command = [*command[:at], scratch, *command[at + 1 :]]
        exit_code = subprocess.call(command, env=environment)
        for name in () if exit_code else os.listdir(scratch):
            try:
                os.rename(os.path.join(scratch, name), os.path.join(home, name))
            except OSError:
                if not os.path.isdir(os.path.join(home, name)):  # else another build was first
                    raise
    return exit_code
