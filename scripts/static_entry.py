"""The static executable's entry point. Called as fix-webhooks-helm or helm, it is the wrapper."""

import os

from fix_webhooks.cli.main import helm_main, main


def called_as() -> bytes:
    """staticx starts PyInstaller's loader, which starts this; only the first has the name."""
    with open(f"/proc/{os.getppid()}/stat", "rb") as loader:
        staticx = int(loader.read().rpartition(b")")[2].split()[1])
    with open(f"/proc/{staticx}/cmdline", "rb") as command_line:
        return os.path.basename(command_line.read().partition(b"\0")[0])


# The bundle's libraries and state are for this process, not for the helm that it starts.
for variable in list(os.environ):
    if variable == "LD_LIBRARY_PATH" or variable.startswith(("_PYI_", "STATICX_")):
        del os.environ[variable]
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

if called_as().endswith(b"helm"):
    helm_main()
main()
