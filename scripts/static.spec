# PyInstaller's recipe for the static executable. scripts/build-static runs it.
#
# The executable unpacks itself on each start. Most runs need none of the large extension modules,
# so those go into an archive of their own, which static_hook.py opens on demand.
import os
import subprocess
import zipfile

from PyInstaller.utils.hooks import collect_submodules

LARGE = 2_000_000

found = Analysis(
    [os.path.join(SPECPATH, "static_entry.py")],
    hiddenimports=collect_submodules("fix_webhooks"),
    runtime_hooks=[os.path.join(SPECPATH, "static_hook.py")],
    excludes=["ssl", "_ssl", "_hashlib", "setuptools", "readline", "sqlite3"],
)
large = [e for e in found.binaries if e[2] == "EXTENSION" and os.path.getsize(e[1]) > LARGE]
archive, stripped = (os.path.join(workpath, name) for name in ("on-demand.zip", "stripped"))
with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as modules:
    for name, path, _ in large:
        subprocess.run(["strip", "-o", stripped, path], check=True)
        modules.write(stripped, name.partition(".")[0].replace("/", "."))
EXE(
    PYZ(found.pure),
    found.scripts,
    [entry for entry in found.binaries if entry not in large],
    [*found.datas, ("on-demand.zip", archive, "DATA")],
    name="bundle",
    strip=True,
    cdict={"EXTENSION": True, "BINARY": True},  # the archives are not compressed twice
)
