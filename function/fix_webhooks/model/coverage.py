"""What `check` and `explain` could not see, and whether the rest came from a cluster."""

from dataclasses import dataclass, field

from ..krm import Result
from .install import Context, Install
from .inventory import Inventory

CLUSTER = "<cluster>"


@dataclass
class Coverage:
    charts: list[str] = field(default_factory=list)  # folders of chart sources
    # Each ending of each folder's path, since an Application's `path` may start at any of them.
    folders: set[str] = field(default_factory=set)
    unread: list[Result] = field(default_factory=list)  # files, builds and lists, each with why
    is_built: bool = False  # the kustomizations are judged by their results
    repository: Inventory | None = None  # for a build, the repository around it
    is_cluster: bool = False
    # What the cluster did not list: a resource with its namespace, or with "" if it has none.
    refused: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class ScanContext(Context):
    coverage: Coverage = field(default_factory=Coverage)


def coverage_of(install: Install) -> Coverage:
    context = install.context
    return context.coverage if isinstance(context, ScanContext) else Coverage()
