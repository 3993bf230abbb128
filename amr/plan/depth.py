"""How far down the ranking a scan goes, and how many lines each signal gets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from amr.catalog.languages import languages
from amr.plan.spans import Span
from amr.plan.windows import NARROW, USUAL, WIDE, Width, window
from amr.records.plan import Depth
from amr.records.signals import Signal
from amr.records.source import SourceFile

_WIDE_MARGIN = 20
"""A signal this far above the cut-off gets the wide window."""
_STRONG = 50
_SMALL_PROJECT_LINES = 2000


@dataclass(frozen=True, slots=True)
class Budget:
    share: float
    """Of the tree's source lines."""
    least_risk: int
    """Signals below this buy no lines, however many are left."""
    strong_lines: int
    """Strong signals may spend this many lines, where the share comes to fewer."""


BUDGETS: dict[Depth, Budget] = {
    "quick": Budget(0.05, 45, 60),
    "standard": Budget(0.17, 10, 120),
    "deep": Budget(0.37, -_WIDE_MARGIN, 240),
}
CURVE: dict[str, Budget] = {
    "1%": Budget(0.01, 60, 0),
    "2.5%": Budget(0.025, 50, 30),
    "quick": BUDGETS["quick"],
    "10%": Budget(0.10, 25, 90),
    "standard": BUDGETS["standard"],
    "27%": Budget(0.27, 0, 180),
    "deep": BUDGETS["deep"],
    "all": Budget(1.0, -_WIDE_MARGIN, 240),
}
"""Points from the cheapest plan to the fullest, with the three depths among them."""


@dataclass(frozen=True, slots=True)
class Choice:
    signal: Signal
    spans: Sequence[Span]


def must_be_judged(signal: Signal) -> bool:
    """Whether it is a traced flow, or the static judge would report it as a finding or a gap."""
    if signal.flow is None:
        return signal.role != "hint"
    return signal.flow.outcome == "found" or (signal.flow.outcome == "incomplete" and signal.role != "hint")


def choose(ranked: Sequence[Signal], files: Mapping[str, SourceFile], budget: Budget) -> list[Choice]:
    """The signals that the budget pays for, and those that lie in their lines, in the order given."""
    source_lines = sum(file.lines for file in files.values() if languages()[file.language].programming)
    small = source_lines <= _SMALL_PROJECT_LINES
    spans = {
        index: window(signal, NARROW, files)
        for index, signal in enumerate(ranked)
        if must_be_judged(signal) or (small and signal.role == "sink")
    }
    paid = _PaidLines(files)
    paid.add(span for found in spans.values() for span in found)

    offers: defaultdict[int, list[tuple[int, Width]]] = defaultdict(list)
    for index, signal in enumerate(ranked):
        offers[int(signal.risk)].append((index, USUAL))
        offers[int(signal.risk) - _WIDE_MARGIN].append((index, WIDE))
    # A level is bought whole or not at all, so a small edit seldom moves the cut-off.
    for level in sorted((level for level in offers if level >= budget.least_risk), reverse=True):
        wanted = {index: window(ranked[index], width, files) for index, width in offers[level]}
        allowance = max(budget.share * source_lines, budget.strong_lines if level >= _STRONG else 0)
        if not paid.add((span for found in wanted.values() for span in found), allowance):
            break
        spans |= wanted

    for index, signal in enumerate(ranked):
        if index not in spans and (free := paid.around(signal)):
            spans[index] = [free]
    return [Choice(ranked[index], spans[index]) for index in sorted(spans)]


class _PaidLines:
    """A byte for each line of a file: 1 once the line is in an excerpt."""

    def __init__(self, files: Mapping[str, SourceFile]) -> None:
        self._files = files
        self._marks: dict[str, bytearray] = {}
        self._count = 0

    def add(self, spans: Iterable[Span], allowance: float = float("inf")) -> bool:
        """Adds all of the spans, or none if they would take the total past the allowance."""
        changed: dict[str, bytearray] = {}
        count = self._count
        for path, first, last in spans:
            if path not in changed:
                changed[path] = bytearray(self._marks.get(path) or self._files[path].lines + 2)
            count += changed[path].count(0, first, last + 1)
            changed[path][first : last + 1] = b"\1" * (last + 1 - first)
        if count > max(allowance, self._count):
            return False
        self._marks |= changed
        self._count = count
        return True

    def around(self, signal: Signal) -> Span | None:
        """The part of the signal's usual window that is paid for, if its own line is."""
        marks = self._marks.get(signal.file)
        if marks is None or not marks[signal.line]:
            return None
        _, first, last = window(signal, USUAL, self._files)[0]
        before, after = marks.rfind(0, first, signal.line), marks.find(0, signal.line, last + 1)
        return signal.file, max(first, before + 1), last if after < 0 else after - 1
