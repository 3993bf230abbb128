"""The report as text."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from amr.bench.curve import plot
from amr.bench.results import MEASURES, CaseScore, Comparison, Estimate, Results, Summary
from amr.report.escaping import visible
from amr.report.wording import dollars

_SELECTOR_ROWS = 40


def render(results: Results, sections: Collection[str]) -> str:
    depth = f", depth {results.depth}" if results.depth else ""
    parts = [
        [f"{results.tool}{depth}: {len(results.cases)} cases scored. Brackets hold 95% intervals."],
        _summaries("group", results.groups),
    ]
    if "languages" in sections:
        parts.append(_summaries("language", results.languages))
    if "classes" in sections:
        parts.append(_summaries("class", results.classes))
    if "selectors" in sections:
        parts.append(_selectors(results))
    if "curve" in sections:
        parts += [plot(results.curves), _curve_table(results)]
    if "misses" in sections:
        parts.append(list(_misses(results.cases)))
    parts.append(list(_incomplete(results)))
    if results.comparison:
        parts.append(list(_comparison(results.comparison)))
    return "\n\n".join("\n".join(map(visible, lines)) for lines in parts if lines) + "\n"


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column is set left, and the figures right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=False)]).rstrip()
        for name, *cells in rows
    ]


def _figure(estimate: Estimate | None, scale: int = 100, digits: int = 0) -> str:
    if estimate is None:
        return "-"
    value = f"{scale * estimate.value:.{digits}f}{'%' if scale == 100 else ''}"
    if estimate.low is None or estimate.high is None:
        return value
    return f"{value} [{scale * estimate.low:.0f}-{scale * estimate.high:.0f}]"


def _summaries(title: str, summaries: Mapping[str, Summary]) -> list[str]:
    rows = [(title, "cases", "reach", "load", "pinpoint", "found", "noise")]
    for name, s in summaries.items():
        shares = _figure(s.reach), _figure(s.load, digits=1), _figure(s.pinpoint), _figure(s.found)
        rows.append((name, str(s.cases), *shares, _figure(s.noise, 1, 1)))
    if any(s.tokens for s in summaries.values()):
        costs = [("tokens a case", "cost a case"), *map(_cost, summaries.values())]
        return table([(*row, *cost) for row, cost in zip(rows, costs, strict=True)])
    return table(rows)


def _cost(summary: Summary) -> tuple[str, str]:
    tokens, cost = summary.tokens, summary.cost_usd
    return (f"{tokens.value:,.0f}", dollars(cost.value if cost else None)) if tokens else ("-", "-")


def _selectors(results: Results) -> list[str]:
    shown = [s for i, s in enumerate(results.selectors) if i < _SELECTOR_ROWS or any(s.adds.values())]
    if not shown:
        return []
    rows = [["selector", "signals", "findings", "load", "own load", *MEASURES]]
    for s in shown:
        passes = (f"{round(s.passes[m].value * s.passes[m].n)} ({len(s.adds[m])})" for m in MEASURES)
        rows.append([s.id, str(s.signals), str(s.findings), f"{s.load:.2%}", f"{s.own_load:.2%}", *passes])
    rest = len(results.selectors) - len(shown)
    return [
        "Selectors, dearest first: the cases that each passes, and (those that no other passes)",
        *table(rows),
        *(
            [f"{rest} cheaper selectors add no case of their own; the JSON report lists them."]
            if rest
            else []
        ),
    ]


def _curve_table(results: Results) -> list[str]:
    names = [point.name for point in results.curves["all"]]
    rows = [["reach at load", *results.curves]]
    for name in names:
        points = ([p for p in curve if p.name == name] for curve in results.curves.values())
        rows.append([name, *(f"{p[0].reach:.0%} at {p[0].load:5.1%}" if p else "-" for p in points)])
    return table(rows)


def _misses(cases: Sequence[CaseScore]) -> Iterator[str]:
    titles = "Not reached", "Reached, but not pinpointed", "Pinpointed, but not found"
    listed: set[str] = set()
    for measure, title in zip(MEASURES, titles, strict=True):
        missed = [case for case in cases if not getattr(case, measure) and case.id not in listed]
        listed.update(case.id for case in missed)
        if missed:
            yield f"{title}: {len(missed)}"
        for case in missed:
            yield f"  {case.id}  {case.language}  {case.weakness}  {case.label}"
            yield f"      {case.why_missed}"


def _incomplete(results: Results) -> Iterator[str]:
    if results.failed:
        yield f"Failed, and counted as misses: {len(results.failed)}"
        yield from (f"  {case.id}  {case.failure}" for case in results.failed)
    if lost := [case.id for case in results.cases if "worker_failure" in case.gaps]:
        yield f"Scored, but a worker failed on part of the tree: {', '.join(lost)}"
    if results.missing:
        yield f"Missing, and in no figure: {len(results.missing)}"
        yield from (f"  {case.id}  {case.reason}" for case in results.missing)


def _change(before: Estimate | None, after: Estimate | None, style: str) -> str:
    return f"{before.value:{style}} > {after.value:{style}}" if before and after else "-"


def _comparison(comparison: Comparison) -> Iterator[str]:
    yield f"Against the earlier report, on the {comparison.cases} cases that both scored"
    styles = {"reach": ".0%", "load": ".1%", "pinpoint": ".0%", "found": ".0%", "noise": ".1f"}
    rows = [["group", *styles]]
    for group in [group for group in comparison.after if group in comparison.before]:
        was, now = comparison.before[group], comparison.after[group]
        rows.append([group, *(_change(getattr(was, m), getattr(now, m), styles[m]) for m in styles)])
    yield from table(rows)
    for measure in MEASURES:
        for verb, cases in (("gained", comparison.gained[measure]), ("lost", comparison.lost[measure])):
            if cases:
                yield f"{measure} {verb} {len(cases)}: {', '.join(cases)}"
    if comparison.only_before or comparison.only_after:
        earlier, new = len(comparison.only_before), len(comparison.only_after)
        yield f"Not compared: {earlier} cases only in the earlier report, {new} only in this one"
    yield from [f"Regression: {reason}" for reason in comparison.regressions] or ["No regression."]
