"""Names from the input in other languages, where they must stay text."""

import re


def literal_regex(text: str) -> str:
    """For a target of Kustomize's or Flux's, which anchor the expression themselves."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)
