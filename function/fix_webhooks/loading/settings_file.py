"""`.fix-webhooks.yaml`, which holds the settings of the folder that it is in."""

import os
from dataclasses import replace

from ..krm import Field, KubeObject, UsageError
from ..settings import KIND
from ..settings.layers import Layer, config_layer
from .caller import callers_folders
from .files import read_config, read_file

SETTINGS_FILE = ".fix-webhooks.yaml"
# A file that is found by its name must not make a command read or run anything.
_REFUSED = ("files", "helmCharts", "helmGlobals", "previous")


def folder_layer(folder: str) -> Layer | None:
    path = os.path.normpath(os.path.join(folder, SETTINGS_FILE))
    if not os.path.lexists(path):
        return None
    if not read_file(path).objects:  # all of it is commented out
        return Layer({}, is_fallback=True)
    return fallback_layer(read_config(path))


def fallback_layer(config: Field) -> Layer:
    layer = config_layer(config)
    for key in filter(layer.values.__contains__, _REFUSED):
        message = f"{SETTINGS_FILE} cannot set {key}; give that in a function's config or by a flag"
        raise UsageError(message, layer.place_of((key,)))
    return replace(layer, is_fallback=True)


def working_directory_layer() -> Layer:
    """It is there even with no file, to tell that one may be looked for elsewhere."""
    return folder_layer(os.curdir) or Layer({}, is_fallback=True)


def for_folder(layers: list[Layer], *folders: str) -> list[Layer]:
    """The file of the first of `folders` that has one takes the working directory's place."""
    found = filter(None, map(folder_layer, folders))
    return [next(found, layer) if layer.is_fallback else layer for layer in layers]


def for_function(layers: list[Layer], items: list[KubeObject]) -> list[Layer]:
    """`kustomize fn run` and kpt send the file among the items, also into a container."""
    for item in items:
        may_be_it = item.kind in (KIND, "ConfigMap") and item.may_mention(SETTINGS_FILE)
        if may_be_it and item.annotated_file == SETTINGS_FILE:
            return [fallback_layer(item.root) if old.is_fallback else old for old in layers]
    return for_folder(layers, *callers_folders())
