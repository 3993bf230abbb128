"""Holding an observation against a case's labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from amr.bench.manifest import Case
from amr.bench.observation import Cut, Observation, SeenSignal, SentExcerpt, Span
from amr.bench.results import CaseScore, Measure, Point
from amr.execute.interface import Failure

NEAR_LINES = 5


def score(case: Case, seen: Observation | Failure, depth: str) -> CaseScore:
    label = case.locations[0]
    blank = CaseScore(
        case.id, case.repo, case.language, case.group, case.weakness, f"{label.file}:{label.start}"
    )
    if isinstance(seen, Failure):
        return replace(blank, failure=seen.detail, why_missed=f"the scan failed: {seen.detail}")
    curve = {
        name: Point(
            reach=bool(_reaching(case, cut)),
            pinpoint=bool(_pinpointing(case, seen, cut)),
            load=sum(excerpt.source_lines for excerpt in cut.excerpts) / (seen.source_lines or 1),
        )
        for name, cut in seen.cuts.items()
    }
    cut, point = seen.cuts[depth], curve[depth]
    finders = [f.selector for f in seen.findings if any(_within(case, p, NEAR_LINES) for p in f.places)]
    credit: dict[Measure, tuple[str, ...]] = {
        "reach": _distinct(selector for excerpt in _reaching(case, cut) for selector in excerpt.selectors),
        "pinpoint": _distinct(signal.selector for signal in _pinpointing(case, seen, cut)),
        "found": _distinct(finders),
    }
    return replace(
        blank,
        reach=point.reach,
        pinpoint=point.pinpoint,
        found=bool(finders),
        load=point.load,
        source_lines=seen.source_lines,
        findings=len(seen.findings),
        gaps=dict(Counter(kind for kind, _ in seen.gaps)),
        credit=credit,
        why_missed="" if point.reach and point.pinpoint and finders else _explain(case, seen, cut),
        curve=curve,
        spend=seen.spend,
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(names)))


def _distance(case: Case, span: Span) -> int | None:
    distances = (label.distance(*span) for label in case.locations)
    return min((distance for distance in distances if distance is not None), default=None)


def _within(case: Case, span: Span, lines: int) -> bool:
    distance = _distance(case, span)
    return distance is not None and distance <= lines


def _place(signal: SeenSignal) -> Span:
    return Span(signal.file, signal.line, signal.line)


def _reaching(case: Case, cut: Cut) -> list[SentExcerpt]:
    files = {label.file for label in case.locations}
    return [e for e in cut.excerpts if e.span.file in files and _within(case, e.span, 0)]


def _pinpointing(case: Case, seen: Observation, cut: Cut) -> list[SeenSignal]:
    files = {label.file for label in case.locations}
    sent = (seen.signals[index] for index in cut.signals)
    return [signal for signal in sent if signal.file in files and _within(case, _place(signal), NEAR_LINES)]


def _explain(case: Case, seen: Observation, cut: Cut) -> str:
    """What happened nearest to the labels."""
    files = {label.file for label in case.locations}
    notes = [
        f"{path} was skipped: {reason}"
        for path, reason in seen.skips.items()
        if path in files or (path.endswith("/") and any(file.startswith(path) for file in files))
    ]
    notes += [f"{kind} gap in {file}" for kind, file in dict.fromkeys(seen.gaps) if file in files]
    sent = set(cut.signals)
    nearest = sorted(
        (_distance(case, _place(signal)) or 0, index not in sent, signal)
        for index, signal in enumerate(seen.signals)
        if signal.file in files
    )
    for distance, unsent, signal in [near for near in nearest if near[0] <= NEAR_LINES][:3] or nearest[:1]:
        facts = [f"{distance} lines off" if distance else "", signal.detail, "not sent" if unsent else ""]
        notes.append(f"{signal.selector} at line {signal.line} ({', '.join(filter(None, facts))})")
    return "; ".join(notes) or "no signal in a labelled file"
