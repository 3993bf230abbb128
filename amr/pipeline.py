"""A whole scan, in order: walk, snapshot, select, flow, plan, map, reduce."""

import secrets
import time

from amr.analysis import analyse, open_target
from amr.judge import static
from amr.judge.stage import map_shards
from amr.records.options import ScanOptions
from amr.records.report import Report, Tokens
from amr.reduce.reducer import Reducer, Tally
from amr.walk.files import printable


def scan(options: ScanOptions) -> Report:
    started = time.monotonic()
    with open_target(options) as target:
        executor, catalog = target.executor, target.catalog
        reducer = executor.service(Reducer, catalog.profile)
        analysis = analyse(target.snapshot, catalog, executor, options)
        plan = analysis.plan
        outcomes = map_shards(plan, analysis.snapshot, catalog, executor)
        reduction = reducer.reduce(
            Tally(
                planned=tuple(shard.id for shard in plan.shards),
                outcomes=tuple(sorted(outcomes, key=lambda outcome: outcome.shard_id)),
                gaps=target.gaps + analysis.gaps,
                skips=target.skips,
                deferred=plan.deferred,
            )
        )
    dismissed = [*reduction.dismissals, *map(static.dismiss, plan.harmless)]
    gaps = reduction.coverage.gaps
    return Report(
        run_id=time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + secrets.token_hex(3),
        profile=catalog.profile.name,
        repo_root=printable(str(target.listing.root)),
        base_commit=target.listing.base_commit,
        incremental=False,
        judge=static.NAME,
        executor=executor.name,
        scanned_files=len(target.snapshot.files),
        dropped_files=len(analysis.dropped),
        signals=len(analysis.signals),
        shards=len(plan.shards),
        worker_failures=len({gap.shard_id or gap.file for gap in gaps if gap.kind == "worker_failure"}),
        coverage=reduction.coverage,
        findings=tuple(finding for finding in reduction.findings if finding.gates),
        uncertain=tuple(finding for finding in reduction.findings if finding.verdict == "uncertain"),
        dismissed=tuple(sorted(dismissed, key=lambda d: (d.file, d.line, d.selector_id, d.reason))),
        chains=reduction.chains,
        cost_usd=0.0,
        tokens=Tokens(),
        duration_ms=round(1000 * (time.monotonic() - started)),
        depth=options.depth,
        path_prefix=target.listing.path_prefix,
    )
