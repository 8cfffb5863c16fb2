"""The type of the object that a request for a built-in resource carries."""

from functools import cache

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
    from .resources import built_in_kind  # most runs build no object

    name, _, subresource = path.partition("/")
    kind = built_in_kind(group, name)
    if not kind or subresource not in ("", "status", *_OF_SUBRESOURCES):
        return ()
    group, kind = _OF_SUBRESOURCES.get(subresource, (group, kind))
    return ("apiVersion", f"{group}/{version}".lstrip("/")), ("kind", kind)
