"""Sets of lines, as sorted ranges."""

from collections import defaultdict
from collections.abc import Iterable

from amr.records.source import Excerpt, LineRange

Span = tuple[str, int, int]
"""A file, with a first and a last line."""


def merge(ranges: Iterable[LineRange]) -> list[LineRange]:
    merged: list[LineRange] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def excerpts_of(spans: Iterable[Span]) -> tuple[Excerpt, ...]:
    by_file: defaultdict[str, list[LineRange]] = defaultdict(list)
    for file, first, last in spans:
        by_file[file].append((first, last))
    return tuple(Excerpt(file, lines) for file in sorted(by_file) for lines in merge(by_file[file]))
