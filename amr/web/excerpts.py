"""The code that a candidate shows: its own lines and each step's, with the lines around them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from amr.records.findings import Finding, Snippet
from amr.records.signals import Step
from amr.records.source import LineRange
from amr.web.highlight import highlight

_LINES_BEFORE = 5
_LINES_AFTER = 3
_MAX_LINE_CHARACTERS = 400


class Line(NamedTuple):
    number: int
    cited: bool
    html: Markup


class Excerpts:
    def __init__(self, read: Callable[[str], Sequence[str]] = lambda path: ()) -> None:
        """`read` gives a file's masked lines, or none."""
        self._read = lru_cache(64)(read)

    def of_finding(self, finding: Finding) -> list[Line]:
        (first, last), (start, end) = finding.line_range, finding.columns
        own = finding.snippet
        shown = self._widened(finding.file, own, (first, min(last, own.first_line + len(own.lines)))) or own
        span = (first - shown.first_line if first == last else -1, start - 1, end - 1)
        return _numbered(shown, highlight(finding.file, shown.lines, span), finding.line_range)

    def of_step(self, step: Step) -> Markup:
        return highlight(step.file, (step.code,))[0]

    def around_step(self, step: Step) -> list[Line]:
        cited = step.line, step.line
        shown = self._widened(step.file, Snippet(step.line, (step.code,)), cited)
        return _numbered(shown, highlight(step.file, shown.lines), cited) if shown else []

    def _widened(self, file: str, own: Snippet, cited: LineRange) -> Snippet | None:
        lines = self._read(file)
        stored = lines[own.first_line - 1 :][: len(own.lines)]
        # A finding carried over from an earlier run may cite other text than this run kept.
        if not stored or len(stored) != len(own.lines):
            return None
        if not all(
            kept.strip().startswith(line.strip()) for kept, line in zip(stored, own.lines, strict=True)
        ):
            return None
        first = max(1, cited[0] - _LINES_BEFORE)
        window = lines[first - 1 : cited[1] + _LINES_AFTER]
        return Snippet(first, tuple(line[:_MAX_LINE_CHARACTERS] for line in window))


def _numbered(snippet: Snippet, lines: list[Markup], cited: LineRange) -> list[Line]:
    return [Line(n, cited[0] <= n <= cited[1], html) for n, html in enumerate(lines, snippet.first_line)]
