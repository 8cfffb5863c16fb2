"""The static executable's entry point. Under a name that ends in helm or kustomize it stands in."""

import os
import sys

from fix_webhooks.cli.main import helm_main, kustomize_main, main


def called_as() -> bytes:
    """staticx starts PyInstaller's loader, which starts this; only the first has the name."""
    with open(f"/proc/{os.getppid()}/stat", "rb") as loader:
        staticx = int(loader.read().rpartition(b")")[2].split()[1])
    with open(f"/proc/{staticx}/cmdline", "rb") as command_line:
        return os.path.basename(command_line.read().partition(b"\0")[0])


# `build` starts this program again as its helm, and only the whole file can be started.
sys.executable = os.environ["STATICX_PROG_PATH"]

# The bundle's libraries and state are for this process, not for the programs that it starts.
for variable in list(os.environ):
    if variable == "LD_LIBRARY_PATH" or variable.startswith(("_PYI_", "STATICX_")):
        del os.environ[variable]
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

name = called_as()
if name.endswith(b"helm"):
    helm_main()
if name.endswith(b"kustomize"):
    kustomize_main()
main()
