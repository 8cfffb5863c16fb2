"""Checks text that is passed through unparsed, without building a node."""

from __future__ import annotations

import os

import yaml
from yaml._yaml import CParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .fragment import Fragment

_BYTES_WORTH_A_PROCESS = 512 * 1024
_MOST_PROCESSES = 4


def is_simple_yaml(fragment: Fragment) -> bool:
    """Whether the text is valid, and has no alias and no template.

    `@` is harmless inside a scalar and an error at the start of a token. Putting it in place
    of `*` and `{{` makes libyaml's syntax check find those as well.
    """
    probe = fragment.original.replace(b"*", b"@")
    if b"{" in probe:
        probe = b"@{".join(probe.split(b"{{"))  # one pass, where replace makes two
    try:
        CParser(probe).raw_parse()
    except yaml.YAMLError:
        return False
    return True


def are_simple_yaml(fragments: list[Fragment]) -> bool:
    """This is most of a large run's time, and libyaml holds the GIL, so processes share it.

    False may also mean that a process could not be made or did not finish.
    """
    own, *others = _shares(fragments)
    children = []
    is_simple = False
    try:
        for share in others:
            children.append(_check_in_child(share))
        is_simple = all(map(is_simple_yaml, own))
    except OSError:
        pass
    return all([is_simple, *map(_succeeded, children)])


def _shares(fragments: list[Fragment]) -> list[list[Fragment]]:
    total = sum(fragment.end - fragment.start for fragment in fragments)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    count = max(1, min(cores, _MOST_PROCESSES, total // _BYTES_WORTH_A_PROCESS))
    shares: list[list[Fragment]] = [[] for _ in range(count)]
    done = 0
    for fragment in fragments:
        size = fragment.end - fragment.start
        shares[(done + size // 2) * count // total].append(fragment)
        done += size
    return shares


def _check_in_child(share: list[Fragment]) -> int:
    child = os.fork()
    if not child:
        is_simple = False
        try:
            is_simple = all(map(is_simple_yaml, share))
        finally:
            os._exit(not is_simple)
    return child


def _succeeded(child: int) -> bool:
    try:
        return os.waitpid(child, 0)[1] == 0
    except ChildProcessError:  # the caller has SIGCHLD ignored
        return False
