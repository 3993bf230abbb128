"""Leaving out hints that add nothing to the signal beside them, since a model must answer for each."""

from collections.abc import Iterable, Sequence

from amr.plan.depth import Choice
from amr.records.signals import Signal

_VAGUE = 30
"""A selector with a lower prior says only that the code is worth a look."""
_OFFSETS = sorted(range(-4, 5), key=abs)


def fold(choices: Sequence[Choice]) -> list[Choice]:
    """The choices that remain, in the same order. They take over the lines of those that go."""
    kept: dict[int, Choice] = {}
    on_line: dict[tuple[str, int], int] = {}
    of_selector: dict[tuple[str, int, str], int] = {}
    for index in sorted(range(len(choices)), key=lambda index: -choices[index].signal.risk):
        choice = choices[index]
        signal = choice.signal
        host = None
        if _can_go(signal) and signal.risk < _VAGUE:
            host = _first(on_line.get((signal.file, signal.line + offset)) for offset in _OFFSETS)
        elif _can_go(signal):
            host = of_selector.get((signal.file, signal.line, signal.selector_id))
        if host is None:
            kept[index] = choice
            on_line.setdefault((signal.file, signal.line), index)
            of_selector[signal.file, signal.line, signal.selector_id] = index
        else:
            kept[host] = Choice(kept[host].signal, tuple(dict.fromkeys([*kept[host].spans, *choice.spans])))
    return [kept[index] for index in sorted(kept)]


def _can_go(signal: Signal) -> bool:
    return signal.role == "hint" and signal.flow is None and not signal.note


def _first(indexes: Iterable[int | None]) -> int | None:
    return next((index for index in indexes if index is not None), None)
