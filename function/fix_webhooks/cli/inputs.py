"""From the common flags to the API's arguments."""

from argparse import Namespace
from typing import IO

from ..krm import UsageError
from ..loading.files import Source, read_config, read_paths
from ..loading.settings_file import working_directory_layer
from ..settings.layers import Layer, assignment_layer, config_layer


def read_manifests(options: Namespace, stdin: IO[bytes] | None) -> list[Source]:
    if not (stdin or options.paths or options.config or options.assignments):
        raise UsageError("name a file or a folder, or pipe manifests in")
    return read_paths(options.paths or (["-"] if stdin else []), stdin)


def read_settings(options: Namespace) -> list[Layer]:
    return [file_layer(options.config), assignment_layer(options.assignments)]


def file_layer(config: str | None) -> Layer:
    return config_layer(read_config(config)) if config else working_directory_layer()


def read_again(options: Namespace) -> list[Source] | None:
    return read_paths([options.again]) if options.again else None
