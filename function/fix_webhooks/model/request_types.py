"""The type of the object that a request for a built-in resource carries."""

from functools import cache

from .file_tree import Files, FileTree
from .inventory import Inventory

# The group and kind of what is sent to a subresource, where that is not its parent.
_OF_SUBRESOURCES = {
    "binding": ("", "Binding"),
    "eviction": ("policy", "Eviction"),
    "exec": ("", "PodExecOptions"),
    "attach": ("", "PodAttachOptions"),
    "portforward": ("", "PodPortForwardOptions"),
    "scale": ("autoscaling", "Scale"),
    "token": ("authentication.k8s.io", "TokenRequest"),
}


@cache
def type_sent_to(group: str, path: str, version: str = "v1") -> tuple[tuple[str, str], ...]:
    """The `apiVersion` and `kind`, as pairs. Empty for what is not built in."""
    from .resources import Resources  # most runs build no object

    name, _, subresource = path.partition("/")
    no_crds = Resources(Inventory([], FileTree([], Files()), "", includes_unlisted=False))
    kinds = [found.kind for found in no_crds.named(name, group) if found.group == group]
    if not kinds or subresource not in ("", "status", *_OF_SUBRESOURCES):
        return ()
    group, kind = _OF_SUBRESOURCES.get(subresource, (group, kinds[0]))
    return ("apiVersion", f"{group}/{version}".lstrip("/")), ("kind", kind)
