"""Refining each selector's prior with what is known of the signal's place."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import log2

from amr.plan.places import remoteness
from amr.records.signals import Signal
from amr.records.source import SourceFile

_TRACED = {"remote": 30, "library": 12, "local": 0, None: 0}
_NO_SOURCE = -10
_NEAR_LINES = 6
_MAX_NEIGHBOURS = 12
_DOUBLED = 20
"""Two selectors of equal strength, taken together, are this much stronger than one."""
_EACH_DOUBLING_OF_MATCHES = 2
_EACH_DOUBLING_OF_LINES = 4
_BASE = 45


def rank(signals: Sequence[Signal], files: Mapping[str, SourceFile]) -> list[int]:
    """A risk from 0 to 100 for each of the signals, which are in file and byte order."""
    matches = Counter(signal.selector_id for signal in signals if not files[signal.file].is_test)
    risks = []
    for path, group in groupby(signals, key=lambda signal: signal.file):
        file, own = files[path], list(group)
        # A long file gathers evidence by its length alone. Whole doublings keep small edits from mattering.
        base = _BASE - remoteness(file) - _EACH_DOUBLING_OF_LINES * (file.lines + 32).bit_length()
        for signal, evidence in zip(own, _evidence(own), strict=True):
            # What a tree does hundreds of times is its habit, and any one instance says less.
            risk = base + evidence - _EACH_DOUBLING_OF_MATCHES * matches[signal.selector_id].bit_length()
            risks.append(max(0, min(100, round(risk))))
    return risks


def _evidence(signals: Sequence[Signal]) -> Iterator[float]:
    """For each signal of one file, the mean of three strengths: its own, its neighbours' and the file's."""
    strengths = [signal.risk + _flow_evidence(signal) for signal in signals]
    votes = [
        (s.selector_id, 2 ** (strength / _DOUBLED)) for s, strength in zip(signals, strengths, strict=True)
    ]
    lines = [signal.line for signal in signals]
    in_file = _together(votes)
    for index, line in enumerate(lines):
        start = max(bisect_left(lines, line - _NEAR_LINES), index - _MAX_NEIGHBOURS)
        end = min(bisect_right(lines, line + _NEAR_LINES), index + _MAX_NEIGHBOURS + 1)
        yield (strengths[index] + _together(votes[start:end]) + in_file) / 3


def _together(votes: Iterable[tuple[str, float]]) -> float:
    """Each selector counts once, at its strongest."""
    return _DOUBLED * log2(sum(dict(sorted(votes)).values()))


def _flow_evidence(signal: Signal) -> int:
    if signal.flow is None or signal.flow.outcome == "incomplete":
        return 0
    return _TRACED[signal.flow.source_kind] if signal.flow.outcome == "found" else _NO_SOURCE
