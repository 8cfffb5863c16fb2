"""Names from the input in other languages, where they must stay text."""

import re

from ..krm import Path


def literal_regex(text: str) -> str:
    """For a target of Kustomize's or Flux's, which anchor the expression themselves."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def json_pointer(path: Path) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)
