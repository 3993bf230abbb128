"""The task that scans one tree, and records what the measures need."""

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from amr.analysis import analyse
from amr.bench.observation import Cut, Judged, Observation, SeenFinding, SeenSignal, SentExcerpt, Span
from amr.bench.trees import Content, Tree, read_content
from amr.catalog.catalog import Catalog
from amr.execute.inline import InlineExecutor
from amr.execute.interface import Executor, Failure
from amr.judge.stage import map_shards
from amr.lanes.context import Ground
from amr.plan.depth import CURVE
from amr.plan.planner import plan_within
from amr.records.findings import Finding
from amr.records.options import ScanOptions
from amr.records.plan import Plan
from amr.records.signals import Signal
from amr.reduce.merge import merge


@dataclass(frozen=True, slots=True)
class Setup:
    catalog: Catalog
    options: ScanOptions
    curve: bool = True
    """Plans at every point of the curve, and not at the chosen depth alone."""
    contained: bool = False
    """Runs the stages in child processes, as a scan does. That is slower, and survives a parser's crash."""
    judge: Callable[[Ground], Judged] | None = None
    """A model, in place of the static judge."""


class _InThisProcess(InlineExecutor):
    """Keeps the compiled selectors from one tree to the next."""

    def run[Context, Item, Result](
        self,
        task: Callable[[Context, Item], Result],
        context: Context,
        items: Sequence[Item],
        threads: int = 0,
    ) -> Iterator[tuple[int, Result | Failure]]:
        for index, item in enumerate(items):
            yield index, task(context, item)


def observe(setup: Setup, tree: Tree | Content, executor: Executor | None = None) -> Observation:
    started = _cpu_seconds()
    catalog, options = setup.catalog, setup.options
    content = tree if isinstance(tree, Content) else read_content(tree, catalog.profile.walk)
    executor = executor or (InlineExecutor(1) if setup.contained else _InThisProcess(1))
    analysis = analyse(content.captured.snapshot, catalog, executor, options)
    ground = Ground(analysis.snapshot, analysis.signals, analysis.plan, catalog, executor, options)
    findings, judging_gaps, spend = (setup.judge or _judge)(ground)
    cuts = {}
    for name in CURVE if setup.curve else [options.depth]:
        planned = analysis.plan
        if name != options.depth:
            planned = plan_within(analysis.signals, analysis.snapshot, CURVE[name], options.batch_size)
        cuts[name] = cut_of(planned, analysis.signals, content.source_lines)
    gaps = (*content.captured.gaps, *analysis.gaps, *judging_gaps)
    return Observation(
        source_lines=sum(content.source_lines.values()),
        signals=tuple(SeenSignal(s.file, s.line, s.selector_id, _describe(s)) for s in analysis.signals),
        cuts=cuts,
        findings=tuple(_seen(finding) for finding in findings if finding.gates),
        skips={skip.path: skip.reason for skip in content.captured.skips},
        gaps=tuple(sorted((gap.kind, gap.file or "") for gap in gaps)),
        cpu_seconds=round(_cpu_seconds() - started, 2),
        spend=spend,
    )


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


def _judge(ground: Ground) -> Judged:
    """The findings of the no-model report, and the gaps that judging left."""
    outcomes = list(map_shards(ground.plan, ground.snapshot, ground.catalog, ground.executor))
    findings = merge(finding for outcome in outcomes for finding in outcome.findings)
    return Judged(findings, [gap for outcome in outcomes for gap in outcome.gaps])


def _seen(finding: Finding) -> SeenFinding:
    steps = (Span(step.file, step.line, step.line) for step in finding.flow)
    return SeenFinding(finding.selector_id, (Span(finding.file, *finding.line_range), *steps))


def _describe(signal: Signal) -> str:
    flow = signal.flow
    outcome = f", flow {flow.outcome}: {flow.reason}".removesuffix(": ") if flow else ""
    return f"{signal.role}{', constant' if signal.constant else ''}{outcome}"


def cut_of(planned: Plan, signals: Sequence[Signal], source_lines: Mapping[str, int]) -> Cut:
    causes: defaultdict[Span, set[str]] = defaultdict(set)
    sent: set[tuple[str, tuple[int, int], str]] = set()
    for shard in planned.shards:
        marks = sorted(_marks(shard.signals))
        for excerpt in shard.excerpts:
            span = Span(excerpt.file, *excerpt.line_range)
            inside = marks[bisect_left(marks, span[:2]) : bisect_left(marks, (span.file, span.end + 1))]
            causes[span].update(selector for _, _, selector in inside)
            sent.update(
                signal.order
                for signal in shard.signals
                if signal.file == span.file and span.start <= signal.line <= span.end
            )
    excerpts = []
    covered: dict[str, int] = {}
    for span in sorted(causes):
        last = covered.get(span.file, 0)
        end = min(span.end, source_lines.get(span.file, 0))
        covered[span.file] = max(last, end)
        new_lines = max(0, end - max(last, span.start - 1))
        excerpts.append(SentExcerpt(span, new_lines, tuple(sorted(causes[span]))))
    return Cut(tuple(excerpts), tuple(i for i, signal in enumerate(signals) if signal.order in sent))


def _marks(signals: Iterable[Signal]) -> Iterator[tuple[str, int, str]]:
    for signal in signals:
        yield signal.file, signal.line, signal.selector_id
        for step in signal.flow.steps if signal.flow else ():
            yield step.file, step.line, signal.selector_id
