"""From the scores of cases to the figures of groups and selectors."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import fsum
from statistics import fmean, median

from amr.bench.intervals import bootstrap, share
from amr.bench.manifest import GROUPS
from amr.bench.observation import Observation
from amr.bench.results import MEASURES, CaseScore, CurvePoint, SelectorScore, Summary

ALL = "all"
NOISE_MAX_LINES = 50_000
_NOISE_UNIT = 10_000


def summarise(cases: Sequence[CaseScore]) -> Summary:
    scanned = [case for case in cases if not case.failure]
    noise: dict[str, float] = {}
    for case in sorted(scanned, key=lambda case: case.id):
        if 0 < case.source_lines <= NOISE_MAX_LINES:
            noise.setdefault(case.repo.lower(), _NOISE_UNIT * case.findings / case.source_lines)
    spends = [case.spend for case in scanned if case.spend]
    costs = [spend.cost_usd for spend in spends if spend.cost_usd is not None]
    return Summary(
        cases=len(cases),
        reach=share(sum(case.reach for case in cases), len(cases)),
        load=bootstrap([case.load for case in scanned], fmean),
        pinpoint=share(sum(case.pinpoint for case in cases), len(cases)),
        found=share(sum(case.found for case in cases), len(cases)),
        noise=bootstrap(list(noise.values()), median),
        tokens=bootstrap([spend.input_tokens + spend.output_tokens for spend in spends], fmean),
        cost_usd=bootstrap(costs, fmean) if len(costs) == len(spends) else None,
    )


def summarise_by(cases: Sequence[CaseScore], key: Callable[[CaseScore], str]) -> dict[str, Summary]:
    """The largest group first."""
    sizes = Counter(sorted(map(key, cases)))
    return {name: summarise([case for case in cases if key(case) == name]) for name, _ in sizes.most_common()}


def _groups(cases: Sequence[CaseScore]) -> dict[str, Sequence[CaseScore]]:
    groups = {group: [case for case in cases if case.group == group] for group in GROUPS}
    return {name: members for name, members in {**groups, ALL: cases}.items() if members}


def summarise_groups(cases: Sequence[CaseScore]) -> dict[str, Summary]:
    return {name: summarise(members) for name, members in _groups(cases).items()}


def curves(cases: Sequence[CaseScore]) -> dict[str, tuple[CurvePoint, ...]]:
    return {name: _curve(members) for name, members in _groups(cases).items()}


def _curve(cases: Sequence[CaseScore]) -> tuple[CurvePoint, ...]:
    scanned = [case.curve for case in cases if not case.failure]
    points = (
        CurvePoint(
            name,
            reach=sum(curve[name].reach for curve in scanned) / len(cases),
            pinpoint=sum(curve[name].pinpoint for curve in scanned) / len(cases),
            load=fmean(curve[name].load for curve in scanned),
        )
        for name in (scanned[0] if scanned else ())
    )
    return tuple(sorted(points, key=lambda point: (point.load, point.reach)))


class SelectorTally:
    """Adds up what each selector costs, so that no observation need stay in memory."""

    def __init__(self) -> None:
        self._signals: Counter[str] = Counter()
        self._findings: Counter[str] = Counter()
        self._loads: defaultdict[str, list[float]] = defaultdict(list)
        self._own_loads: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, seen: Observation, depth: str) -> None:
        """Once for each case."""
        cut = seen.cuts[depth]
        self._signals.update(seen.signals[index].selector for index in cut.signals)
        self._findings.update(finding.selector for finding in seen.findings)
        lines: Counter[tuple[str, ...]] = Counter()
        for excerpt in cut.excerpts:
            lines[excerpt.selectors] += excerpt.source_lines
        for selectors, count in lines.items():
            for selector in selectors:
                load = count / len(selectors) / (seen.source_lines or 1)
                self._loads[selector].append(load)
                if len(selectors) == 1:
                    self._own_loads[selector].append(load)

    def scores(self, cases: Sequence[CaseScore]) -> tuple[SelectorScore, ...]:
        """The dearest first."""
        scanned = [case for case in cases if not case.failure]
        scores = (
            SelectorScore(
                name,
                signals=self._signals[name],
                findings=self._findings[name],
                load=fsum(self._loads[name]) / len(scanned),
                own_load=fsum(self._own_loads[name]) / len(scanned),
                passes={m: share(sum(name in c.credit[m] for c in scanned), len(cases)) for m in MEASURES},
                adds={m: tuple(c.id for c in scanned if c.credit[m] == (name,)) for m in MEASURES},
            )
            for name in {*self._signals, *self._findings, *self._loads}
        )
        return tuple(sorted(scores, key=lambda score: (-score.load, score.id)))
