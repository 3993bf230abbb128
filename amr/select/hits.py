"""Matches, before they are filtered into signals."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from amr.catalog.packs import Selector
from amr.records.source import ByteRange
from amr.syntax.calls import Value
from amr.text import compile_pattern


@dataclass(slots=True)
class Hit:
    selector: Selector
    span: ByteRange
    value: Value | None = None
    secret: ByteRange | None = None


def passes(text: bytes, only_if: str | None, unless: str | None) -> bool:
    if only_if and not compile_pattern(only_if).search(text):
        return False
    return not (unless and compile_pattern(unless).search(text))


def overlaps(span: ByteRange, ordered: Sequence[ByteRange]) -> bool:
    index = bisect_right(ordered, span[0], key=lambda other: other[1])
    return index < len(ordered) and ordered[index][0] < span[1]


def starting_in(span: ByteRange, ordered: Sequence[ByteRange]) -> Sequence[ByteRange]:
    return ordered[bisect_left(ordered, (span[0], 0)) : bisect_left(ordered, (span[1], 0))]
