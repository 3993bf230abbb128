"""Re-reading what a model quotes, and making a signal of a place that it found by itself."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from pydantic import Field

from amr.gateway.replies import InvalidReplyError, Shape
from amr.judge.tools import ReadScope
from amr.judge.untrusted import CUT, shortened
from amr.records.signals import Signal
from amr.records.source import Excerpt
from amr.snapshot.snapshot import Snapshot
from amr.syntax.lines import LineIndex

_MIN_QUOTE = 4
_LINE_NUMBER = re.compile(r"(?m)^ *\d+(?: S\d+)*\|")
_STARS = re.compile(r"\*{4,}")


class Quote(Shape):
    file: str
    line: int = 1
    quote: str = Field(max_length=4000)


@dataclass(frozen=True, slots=True)
class _Squeezed:
    text: str
    line_starts: list[int]


class QuoteChecker:
    def __init__(self, snapshot: Snapshot, scope: ReadScope) -> None:
        self._snapshot = snapshot
        self._scope = scope
        self._files: dict[str, _Squeezed] = {}

    def locate(self, quote: Quote) -> Excerpt:
        """Where the text really is: models miscount lines. Raises `InvalidReplyError` if it is nowhere."""
        path = self._scope.resolve(quote.file)
        if path is None:
            raise InvalidReplyError(f"there is no file {quote.file[:200]!r}")
        file = self._squeezed(path)
        wanted = _squeeze(_LINE_NUMBER.sub("", quote.quote).replace(CUT, ""))
        if len(wanted) < _MIN_QUOTE:
            raise InvalidReplyError(f"the quote from {path} is too short to check")
        near = file.line_starts[min(max(quote.line, 1), len(file.line_starts)) - 1]
        places = [
            Excerpt(
                path,
                (bisect_right(file.line_starts, at), bisect_right(file.line_starts, at + len(wanted) - 1)),
            )
            for at in (file.text.find(wanted, near), file.text.rfind(wanted, 0, near + len(wanted) - 1))
            if at >= 0
        ]
        if not places:
            raise InvalidReplyError(f"the quote for line {quote.line} is not in {path}")
        return min(places, key=lambda place: abs(place.line_range[0] - quote.line))

    def _squeezed(self, path: str) -> _Squeezed:
        if path not in self._files:
            lines = [_squeeze(line) for line in self._snapshot.lines(path)]
            self._files[path] = _Squeezed("".join(lines), [0, *accumulate(map(len, lines[:-1]))])
        return self._files[path]


def _squeeze(text: str) -> str:
    """Models do not copy white space faithfully, nor count the stars of a masked secret."""
    return _STARS.sub("***", "".join(text.split()))


def signal_at(snapshot: Snapshot, place: Excerpt, weakness: str, selector_id: str, lane: str) -> Signal:
    """It covers the first quoted line, whole, so that a finding's id does not hang on how much was quoted."""
    text = snapshot.masked(place.file)
    line = place.line_range[0]
    start, end = LineIndex(text).bytes_of(line, line)
    code = text[start:end]
    return Signal(
        file=place.file,
        line=line,
        end_line=line,
        byte_range=(end - len(code.lstrip()), start + len(code.rstrip())),
        selector_id=selector_id,
        evidence=shortened(code.decode(errors="replace").strip()),
        role="hint",
        weakness=weakness,
        risk=0,
        scope=(line, line),
        lane=lane,
    )
