"""Checks text that is passed through unparsed, without building a node."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING

import yaml
from yaml._yaml import CParser

if TYPE_CHECKING:
    from .fragment import Fragment

_BYTES_WORTH_A_PROCESS = 512 * 1024
_MOST_PROCESSES = 4
_TEMPLATE_START = re.compile(rb"\{\{")
_processes = 1


def allow_forking() -> None:
    """Only for a program that owns its process. A library's caller may have threads."""
    global _processes
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    _processes = min(cores, _MOST_PROCESSES)


def is_simple_yaml(text: bytes) -> bool:
    """Whether the text is valid, and has no alias and no template.

    `@` is harmless inside a scalar and an error at the start of a token. Putting it in place
    of `*` and `{{` makes libyaml's syntax check find those as well.
    """
    probe = text.replace(b"*", b"@")
    if b"{" in probe:
        probe = _TEMPLATE_START.sub(b"@{", probe)  # several times as fast as `replace`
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
        is_simple = _check(own)
    except OSError:
        pass
    return all([is_simple, *map(_succeeded, children)])


def _check(share: list[Fragment]) -> bool:
    return all(is_simple_yaml(fragment.original) for fragment in share)


def _shares(fragments: list[Fragment]) -> list[list[Fragment]]:
    total = sum(fragment.end - fragment.start for fragment in fragments)
    count = max(1, min(_processes, total // _BYTES_WORTH_A_PROCESS))
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        count = 1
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
            is_simple = _check(share)
        finally:
            os._exit(not is_simple)
    return child


def _succeeded(child: int) -> bool:
    try:
        return os.waitpid(child, 0)[1] == 0
    except ChildProcessError:  # the caller has SIGCHLD ignored
        return False
