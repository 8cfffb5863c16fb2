"""Matches the lines of two texts. difflib alone takes quadratic time on long ones."""

from bisect import bisect_left
from collections.abc import Iterator

# Equal lines: where they start in the old text and in the new, and how many they are.
Run = tuple[int, int, int]

_MOST_PAIRS_FOR_DIFFLIB = 200 * 200


def equal_runs(old: list[bytes], new: list[bytes], *, unique: bool = True) -> Iterator[Run]:
    """Long texts are cut at the lines that each has once, then at those each has equally often."""
    if old == new:
        yield 0, 0, len(old)
    elif len(old) * len(new) <= _MOST_PAIRS_FOR_DIFFLIB:
        from difflib import SequenceMatcher

        yield from SequenceMatcher(None, old, new).get_matching_blocks()
    else:
        old_start = new_start = 0
        for i, j in [*_longest_rising(_pairs(old, new, unique)), (len(old), len(new))]:
            gap = old[old_start:i], new[new_start:j]
            if unique or len(gap[0]) * len(gap[1]) <= _MOST_PAIRS_FOR_DIFFLIB:
                for a, b, size in equal_runs(*gap, unique=False):
                    yield old_start + a, new_start + b, size
            yield i, j, int(i < len(old))
            old_start, new_start = i + 1, j + 1


def _pairs(old: list[bytes], new: list[bytes], unique: bool) -> list[tuple[int, int]]:
    places: dict[bytes, tuple[list[int], list[int]]] = {line: ([], []) for line in {*old, *new}}
    for side, lines in enumerate((old, new)):
        for index, line in enumerate(lines):
            places[line][side].append(index)
    return sorted(
        pair
        for in_old, in_new in places.values()
        if len(in_old) == len(in_new) and (len(in_old) == 1 or not unique)
        for pair in zip(in_old, in_new, strict=True)
    )


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs that are in the same order on both sides."""
    ends: list[tuple[int, int]] = []  # for each length, the chain's last pair
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain = ends[-1:]
    while chain and (before := previous[chain[-1]]):
        chain.append(before)
    return chain[::-1]
