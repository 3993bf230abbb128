"""Byte offsets into lines and back."""

from bisect import bisect_right
from itertools import accumulate

from amr.records.source import ByteRange, LineRange


class LineIndex:
    def __init__(self, text: bytes) -> None:
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def lines_of(self, start: int, end: int) -> LineRange:
        return self.line_at(start), self.line_at(max(start, end - 1))

    def bytes_of(self, first: int, last: int) -> ByteRange:
        """Without the last line's end."""
        return self._starts[first - 1], self._starts[min(last, len(self._starts) - 1)] - 1
