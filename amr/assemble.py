"""From a scan's stored parts to its report."""

from collections.abc import Iterable

from amr.analysis import Analysis, Target
from amr.judge import static
from amr.lanes.outcomes import fates, with_yield, within
from amr.records.calls import Spend
from amr.records.findings import ShardOutcome
from amr.records.lanes import SAVED
from amr.records.options import ScanOptions
from amr.records.report import Report, Tokens
from amr.records.work import FileSummary, Work
from amr.reduce.reducer import Reduction, Tally
from amr.review.baseline import with_code_digests
from amr.walk.files import printable


def work_of(target: Target, analysis: Analysis) -> Work:
    files = target.snapshot.files.values()
    return Work(
        root=printable(str(target.listing.root)),
        executor=target.executor.name,
        path_prefix=target.listing.path_prefix,
        base_commit=target.listing.base_commit,
        files=tuple(FileSummary(f.path, f.lines, f.size, f.path in analysis.dropped) for f in files),
        signals=len(analysis.signals),
        shards=tuple(shard.id for shard in analysis.plan.shards),
        deferred=analysis.plan.deferred,
        dismissed=tuple(map(static.dismiss, analysis.plan.harmless)),
        gaps=with_code_digests(target.gaps + analysis.gaps, analysis.snapshot),
        skips=target.skips,
    )


def tally_of(work: Work, outcomes: Iterable[ShardOutcome]) -> Tally:
    ordered = tuple(sorted(outcomes, key=lambda outcome: outcome.shard_id))
    if placed := work.leads.placed:
        ordered = tuple(within(placed, [*ordered, ShardOutcome(SAVED, work.leads.undecided)]))
    return Tally(work.shards, ordered, work.gaps, work.skips, work.deferred)


def report_of(
    run_id: str, options: ScanOptions, work: Work, reduction: Reduction, spend: Spend, duration_ms: int
) -> Report:
    failures = {gap.shard_id or gap.file for gap in reduction.coverage.gaps if gap.kind == "worker_failure"}
    dismissed = [*reduction.dismissals, *work.dismissed]
    return Report(
        run_id=run_id,
        profile=options.profile.rstrip("/").rpartition("/")[2],
        repo_root=work.root,
        base_commit=work.base_commit,
        incremental=options.incremental,
        judge=options.map_model or static.NAME,
        executor=work.executor,
        scanned_files=len(work.files),
        dropped_files=sum(file.dropped for file in work.files),
        signals=work.signals,
        shards=len(work.shards),
        worker_failures=len(failures),
        coverage=reduction.coverage,
        findings=tuple(finding for finding in reduction.findings if finding.gates),
        uncertain=tuple(finding for finding in reduction.findings if finding.verdict == "uncertain"),
        dismissed=tuple(sorted(dismissed, key=lambda d: (d.file, d.line, d.selector_id, d.reason))),
        chains=reduction.chains,
        cost_usd=spend.cost_usd,
        tokens=Tokens(spend.input_tokens, spend.output_tokens),
        duration_ms=duration_ms,
        depth=options.depth,
        severity_threshold=options.severity_threshold,
        path_prefix=work.path_prefix,
        notes=work.leads.notes,
        retriaged=tuple(fates(work.leads.placed, reduction.findings, dismissed)),
        probes=with_yield(work.leads.probes, reduction.findings),
    )
