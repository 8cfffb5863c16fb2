"""From the common flags to the API's arguments."""

from argparse import Namespace
from typing import IO

from ..krm import UsageError
from ..loading.files import Source, read_config, read_paths
from ..settings.layers import Layer, assignment_layer, config_layer


def read_manifests(options: Namespace, stdin: IO[bytes] | None) -> list[Source]:
    if not (stdin or options.paths or options.config or options.assignments):
        raise UsageError("name a file or a folder, or pipe manifests in")
    return read_paths(options.paths or (["-"] if stdin else []), stdin)


def read_settings(options: Namespace) -> list[Layer]:
    layers = [config_layer(read_config(options.config))] if options.config else []
    return [*layers, assignment_layer(options.assignments)]


def read_again(options: Namespace) -> list[Source] | None:
    return read_paths([options.again]) if options.again else None
