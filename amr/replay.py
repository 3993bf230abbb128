"""Rebuilding a report from a run's stored steps and responses, with no provider and no checkout."""

from dataclasses import replace

from amr.assemble import report_of, tally_of
from amr.catalog.catalog import load_catalog
from amr.catalog.profile import load_profile
from amr.errors import ConfigError, StoreError
from amr.execute.inline import InlineExecutor
from amr.judge.stage import map_shards
from amr.records.findings import ShardOutcome
from amr.records.plan import Plan, Shard
from amr.records.report import Report
from amr.records.work import Work
from amr.reduce.reducer import Reducer, Reduction
from amr.review.marks import Marks, apply_marks
from amr.snapshot.snapshot import Snapshot
from amr.store.database import Database
from amr.store.ledger import ReplayLedger, spend_of
from amr.store.reproductions import with_reproductions
from amr.store.runs import Run, load_report, step_output, step_records, steps
from amr.store.sources import load_snapshot

_NOT_REBUILT = "This report is as it was stored, since the responses can no longer be checked again: {}."


def replay(database: Database, run: Run) -> Report:
    stored = load_report(database, run.id)
    work = step_output(database, run.id, "plan", Work)
    reduction = step_output(database, run.id, "reduce", Reduction)
    marks = step_output(database, run.id, "review", Marks)
    if stored is None or work is None or reduction is None or marks is None:
        if run.kind in ("dry-run", "author"):
            raise StoreError(f"{run.id} is a dry run or wrote selectors, so it has no report")
        raise StoreError(f"run {run.id} has no report: it is {run.status}", f"`amr resume {run.id}` ends it.")
    notes: tuple[str, ...] = ()
    # A cancelled or failed reduction holds gaps that no response accounts for.
    reduced = any(step.stage == "reduce" and step.status == "done" for step in steps(database, run.id))
    if reduced and (snapshot := load_snapshot(database, run.id)):
        try:
            reduction = _from_responses(database, run, work, snapshot, reduction)
        except ConfigError as error:
            notes = (_NOT_REBUILT.format(error.message),)
    report = report_of(run.id, run.options, work, reduction, spend_of(database, run.id), stored.duration_ms)
    report = apply_marks(replace(report, notes=report.notes + notes), marks)
    return with_reproductions(database, run.root_key, report)


def _from_responses(
    database: Database, run: Run, work: Work, snapshot: Snapshot, stored: Reduction
) -> Reduction:
    from amr.gateway.conversation import Model
    from amr.gateway.gateway import Gateway
    from amr.gateway.settings import GatewaySettings

    options = run.options
    profile = load_profile(options.profile)
    gateway = Gateway(GatewaySettings.of(options), ReplayLedger(database, run.id))
    mapped = step_records(database, run.id, "map", Shard, ShardOutcome)
    outcomes = {outcome.shard_id: outcome for _, outcome in mapped}
    if options.map_model:
        catalog = load_catalog(profile, {f.language for f in snapshot.files.values()}, options.selector_dirs)
        plan = Plan(tuple(shard for shard, outcome in mapped if not outcome.failed))
        for outcome in map_shards(
            plan, snapshot, catalog, InlineExecutor(), Model(gateway, options.map_model)
        ):
            kept = outcome if outcome.failed else outcomes[outcome.shard_id]
            outcomes[outcome.shard_id] = replace(outcome, gaps=kept.gaps)
    tally, reducer = tally_of(work, outcomes.values()), Reducer(profile)
    if options.reduce_model:
        rebuilt = reducer.reduce_with_model(tally, snapshot, Model(gateway, options.reduce_model))
    else:
        rebuilt = reducer.reduce(tally)
    if unexplained := set(rebuilt.coverage.gaps) - set(stored.coverage.gaps):
        raise ConfigError(min(gap.detail for gap in unexplained))
    return rebuilt
