"""How far down the ranking a scan goes, and how many lines each signal gets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from amr.catalog.languages import languages
from amr.plan.spans import Span
from amr.plan.windows import NARROW, USUAL, WIDE, WIDEST, window
from amr.records.plan import Depth
from amr.records.signals import Signal
from amr.records.source import SourceFile

_STEPS_DOWN = {NARROW: 0, USUAL: 14, WIDE: 34, WIDEST: 56}
"""A signal gets a window when its risk is this far above the cut-off."""
_SMALL_PROJECT_LINES = 2000
_TEST_LINES_COUNTED = 20_000
_STRONG = 40
"""The level down to which a tiny project may spend more than its share."""


@dataclass(frozen=True, slots=True)
class Budget:
    share: float
    """Of the tree's source lines."""
    lowest_level: int
    """Nothing below this buys lines, however many are left."""
    strong_lines: int
    """Strong signals may spend this many lines, where the share comes to fewer."""


BUDGETS: dict[Depth, Budget] = {
    "quick": Budget(0.05, 30, 30),
    "standard": Budget(0.195, -10, 60),
    "deep": Budget(0.39, -56, 120),
}
CURVE: dict[str, Budget] = {
    "1%": Budget(0.01, 30, 0),
    "2.5%": Budget(0.025, 30, 15),
    "quick": BUDGETS["quick"],
    "10%": Budget(0.10, 10, 45),
    "standard": BUDGETS["standard"],
    "28%": Budget(0.28, -30, 90),
    "deep": BUDGETS["deep"],
    "all": Budget(float("inf"), -56, 120),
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


def choose(
    signals: Sequence[Signal], risks: Sequence[int], files: Mapping[str, SourceFile], budget: Budget
) -> list[Choice]:
    """The signals that the budget pays for, and those that lie in their lines, in the order given."""
    source_lines = _source_lines(files.values())
    small = source_lines <= _SMALL_PROJECT_LINES
    spans = {
        index: window(signal, NARROW, files)
        for index, signal in enumerate(signals)
        if must_be_judged(signal) or (small and signal.role == "sink")
    }
    paid = _PaidLines(files)
    paid.add(span for found in spans.values() for span in found)

    by_risk: defaultdict[int, list[int]] = defaultdict(list)
    for index, risk in enumerate(risks):
        by_risk[risk].append(index)
    # A level is bought whole or not at all, so a small edit seldom moves the cut-off.
    for level in range(max(by_risk, default=0), budget.lowest_level - 1, -1):
        wanted = {
            index: window(signals[index], width, files)
            for width, drop in _STEPS_DOWN.items()
            for index in by_risk.get(level + drop, ())
        }
        allowance = max(budget.share * source_lines, budget.strong_lines if level >= _STRONG else 0)
        if not paid.add((span for found in wanted.values() for span in found), allowance):
            break
        spans |= wanted

    for index, signal in enumerate(signals):
        if index not in spans and (free := paid.around(signal)):
            spans[index] = [free]
    return [Choice(signals[index], spans[index]) for index in sorted(spans)]


def _source_lines(files: Iterable[SourceFile]) -> int:
    """A large test suite is no reason to read more of the product."""
    lines = {False: 0, True: 0}
    for file in files:
        lines[file.is_test] += file.lines * languages()[file.language].programming
    return lines[False] + min(lines[True], lines[False] // 3 + _TEST_LINES_COUNTED)


class _PaidLines:
    """A byte for each line of a file: 1 once the line is in an excerpt."""

    def __init__(self, files: Mapping[str, SourceFile]) -> None:
        self._files = files
        self._marks: dict[str, bytearray] = {}
        self._count = 0

    def add(self, spans: Iterable[Span], allowance: float = float("inf")) -> bool:
        """Adds all of the spans, or none if they would take the source lines past the allowance."""
        changed: dict[str, bytearray] = {}
        count = self._count
        for path, first, last in spans:
            if path not in changed:
                changed[path] = bytearray(self._marks.get(path) or self._files[path].lines + 2)
            if languages()[self._files[path].language].programming:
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
