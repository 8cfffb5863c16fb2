"""The flags by which `check` and `explain` are told what to read."""

from argparse import ArgumentParser, Namespace
from typing import IO

from ..krm import UsageError
from ..loading.scanning import Scan, scan_paths
from .flags import add_paths
from .inputs import read_manifests


def add_scan_flags(parser: ArgumentParser) -> None:
    add_paths(parser)
    add = parser.add_argument
    add("--cluster", action="store_true", help="read kubectl's current context instead of files")
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="GLOB",
        help="leave out the files and folders that match",
    )


def read_scan(options: Namespace, stdin: IO[bytes] | None) -> Scan:
    if options.cluster:
        if options.paths or options.exclude:
            raise UsageError("--cluster reads no files, so it takes no PATH and no --exclude")
        from ..loading.cluster import read_cluster

        return read_cluster()
    if options.paths:
        return scan_paths(options.paths, stdin, options.exclude)
    return Scan(read_manifests(options, stdin))
