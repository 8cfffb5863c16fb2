"""Unpacks a large extension module of the static executable when it is first imported."""

import os
import sys
import zipfile
from importlib.machinery import ExtensionFileLoader
from importlib.util import spec_from_loader


class OnDemandFinder:
    def __init__(self, folder):
        self._folder = folder
        self._archive = os.path.join(folder, "on-demand.zip")
        with zipfile.ZipFile(self._archive) as modules:
            self._names = set(modules.namelist())

    def find_spec(self, name, path=None, target=None):
        if name not in self._names:
            return None
        # Forked workers share the folder, and must not write over a file that another has loaded.
        with zipfile.ZipFile(self._archive) as modules:
            file = modules.extract(name, os.path.join(self._folder, f"on-demand-{os.getpid()}"))
        return spec_from_loader(name, ExtensionFileLoader(name, file))


sys.meta_path.insert(0, OnDemandFinder(sys._MEIPASS))
