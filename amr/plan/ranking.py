"""Refining each selector's prior with what is known of the signal's place."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from amr.records.signals import Signal
from amr.records.source import LineRange, SourceFile

_TRACED = {"remote": 30, "library": 12, "local": 0, None: 0}
_NO_SOURCE = -20
_TEST_CODE = -45
_EACH_OTHER_CLASS = 4
_MAX_OTHER_CLASSES = 4


def rank(signals: Sequence[Signal], files: Mapping[str, SourceFile]) -> list[Signal]:
    """The same signals, each with its refined risk."""
    classes: defaultdict[tuple[str, LineRange], set[str]] = defaultdict(set)
    for signal in signals:
        classes[signal.file, signal.scope].add(signal.weakness)
    counts = Counter(signal.selector_id for signal in signals)
    ranked = []
    for signal in signals:
        risk = signal.risk + _flow_evidence(signal) - counts[signal.selector_id].bit_length() + 1
        risk += _EACH_OTHER_CLASS * min(_MAX_OTHER_CLASSES, len(classes[signal.file, signal.scope]) - 1)
        if files[signal.file].is_test:
            risk += _TEST_CODE
        ranked.append(replace(signal, risk=float(max(0, min(100, round(risk))))))
    return ranked


def _flow_evidence(signal: Signal) -> int:
    if signal.flow is None or signal.flow.outcome == "incomplete":
        return 0
    return _TRACED[signal.flow.source_kind] if signal.flow.outcome == "found" else _NO_SOURCE
