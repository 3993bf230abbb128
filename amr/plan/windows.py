"""The lines that a signal is shown with."""

from collections.abc import Mapping
from dataclasses import dataclass

from amr.plan.spans import Span
from amr.records.signals import Signal
from amr.records.source import SourceFile

_MAX_STEPS = 24


@dataclass(frozen=True, slots=True)
class Width:
    whole: int
    """A function up to this long is shown whole."""
    before: int
    after: int
    """Lines around the match in a longer function."""
    loose: int
    """Lines on each side of a match that is in no function."""
    match: int
    """The most lines of the match itself."""
    step: int
    """Lines on each side of a flow step."""
    beyond: int = 0
    """Lines on each side of the match even where its function ends sooner."""


NARROW = Width(whole=6, before=3, after=2, loose=2, match=6, step=0)
USUAL = Width(whole=24, before=8, after=6, loose=4, match=10, step=1)
WIDE = Width(whole=70, before=24, after=16, loose=10, match=20, step=4)
WIDEST = Width(whole=150, before=50, after=50, loose=30, match=30, step=10, beyond=30)


def window(signal: Signal, width: Width, files: Mapping[str, SourceFile]) -> list[Span]:
    """The enclosing function or the part of it around the match, then the flow's steps."""
    path = signal.file
    first, last = signal.scope
    end = min(signal.end_line, signal.line + width.match - 1)
    if not in_function(signal):
        spans = [(path, signal.line - width.loose, end + width.loose)]
    elif last - first < width.whole:
        spans = [(path, min(first, signal.line), max(last, end))]
    else:
        start = min(signal.line, max(first, signal.line - width.before))
        spans = [(path, start, max(end, min(last, end + width.after)))]
        if first < start:
            # The first line names the function and its parameters.
            spans.append((path, first, first))
    if width.beyond:
        spans.append((path, signal.line - width.beyond, end + width.beyond))
    if signal.flow:
        steps = signal.flow.steps
        if len(steps) > _MAX_STEPS:
            steps = steps[: _MAX_STEPS // 2] + steps[-_MAX_STEPS // 2 :]
        steps += signal.flow.weak_checks[:_MAX_STEPS]
        spans += [(s.file, s.line - width.step, s.line + width.step) for s in steps if s.file in files]
    return [_within(span, files[span[0]].lines) for span in spans]


def in_function(signal: Signal) -> bool:
    return bool(signal.scope_name) or signal.scope != (signal.line, signal.end_line)


def _within(span: Span, lines: int) -> Span:
    path, first, last = span
    return path, max(1, min(first, lines)), max(1, min(last, lines))
