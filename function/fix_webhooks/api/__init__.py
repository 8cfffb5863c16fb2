"""fix-webhooks as a library: bytes and a `Settings` in, data out. See docs/api.md.

Each name is imported on first use, so that the fix does not pay for `check`, nor a run with no
settings for pydantic.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..krm import KrmError as KrmError
    from ..loading.files import Source as Source
    from ..settings.model import Settings as Settings
    from .building import build as build
    from .checking import check as check
    from .drifting import drift as drift
    from .explaining import explain as explain
    from .fixing import fix as fix
    from .patching import patch as patch
    from .writing import write as write

_MODULES = {
    "KrmError": "..krm",
    "Settings": "..settings.model",
    "Source": "..loading.files",
    "build": ".building",
    "check": ".checking",
    "drift": ".drifting",
    "explain": ".explaining",
    "fix": ".fixing",
    "patch": ".patching",
    "write": ".writing",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__} has no attribute {name}")
    return getattr(import_module(_MODULES[name], __name__), name)
