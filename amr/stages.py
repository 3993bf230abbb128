"""The stages of one run. Each is written to the journal as it ends, so a stopped run still has a report."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from amr.analysis import Analysis, Target, analyse, ground_of, read_commit
from amr.assemble import report_of, tally_of, work_of
from amr.catalog.profile import load_profile
from amr.collector import collector_paused
from amr.errors import AmrError
from amr.execute.interface import Failure
from amr.gate import gate
from amr.judge.stage import failed, map_shards
from amr.lanes.preparing import prepare_lanes
from amr.progress import Progress
from amr.recording import RecordedProgress
from amr.records.calls import Price, StageEstimate
from amr.records.coverage import Gap
from amr.records.dry_run import DryRun
from amr.records.findings import ShardOutcome
from amr.records.lanes import Leads
from amr.records.options import ScanOptions
from amr.records.plan import Plan
from amr.records.report import Report
from amr.records.work import Work
from amr.reduce.merge import merge
from amr.reduce.reducer import Reducer, Reduction
from amr.review.baseline import with_code_digests
from amr.review.history import read_history
from amr.review.marks import apply_marks
from amr.review.promotion import auto_promote
from amr.store.journal import Journal
from amr.store.ledger import StoreLedger, spend_of
from amr.store.memo import StoreMemo
from amr.store.reproductions import with_reproductions
from amr.store.sources import save_cited_files, save_snapshot
from amr.walk.files import printable
from amr.walk.walker import root_of

if TYPE_CHECKING:
    from amr.gateway.conversation import Model
    from amr.gateway.gateway import Gateway
    from amr.lanes.saved.reading import Saved

_STOPPED = "the run was stopped"


class Stages:
    def __init__(self, journal: Journal, options: ScanOptions, progress: Progress) -> None:
        root = root_of(options.paths, options.root)
        self._started = time.monotonic()
        self._journal = journal
        self._options = options
        self._progress = RecordedProgress(journal, progress)
        self._history = read_history(journal, root, options)
        self._saved = prepare_lanes(journal, options)
        self._profile = load_profile(options.profile)
        self._reducer = Reducer(self._profile)
        self._gateway: Gateway | None = None
        self._work = Work(printable(str(root)), "ray" if options.executor == "ray" else "inline")
        self._analysis: Analysis | None = None
        self._base: tuple[Target, Analysis] | None = None
        self._outcomes: dict[str, ShardOutcome] = {}
        self._reduction: Reduction | None = None
        self._progress.stage("read")

    @contextmanager
    def until_cancelled(self) -> Iterator[None]:
        """Ctrl-C ends the stages inside, and what they finished is reduced here with no model."""
        try:
            yield
        except KeyboardInterrupt:
            if self._reduction is None:
                self._reduce_what_there_is()

    @contextmanager
    def services(self, target: Target) -> Iterator[None]:
        """They start first, so that on Ray they load while the deterministic stages run."""
        options, journal = self._options, self._journal
        self._reducer = target.executor.service(Reducer, self._profile)
        if options.uses_model:
            from amr.gateway.gateway import Gateway
            from amr.gateway.settings import GatewaySettings

            ledger = StoreLedger(journal.database, journal.run_id, options.incremental)
            self._gateway = target.executor.service(Gateway, GatewaySettings.of(options), ledger)
        try:
            yield
        except BaseException:
            # The gateway reads this, so no call starts while the executor winds down.
            with suppress(AmrError):
                journal.request_cancel()
            raise

    @collector_paused()
    def analyse(self, target: Target) -> Analysis:
        journal, options, catalog = self._journal, self._options, target.catalog
        reuse = options.incremental or journal.resumed
        memo = StoreMemo(journal.database, journal.root_key, catalog.digest, reuse)
        try:
            analysis = analyse(target.snapshot, catalog, target.executor, options, memo, self._progress)
        finally:
            memo.flush()
        self._work, self._analysis = work_of(target, analysis), analysis
        if self._saved is not None:
            analysis = self._only_saved(self._saved, target, analysis)
        journal.save_step("plan", None, self._work)
        if commit := self._history.base_commit:
            self._progress.stage("base")
            base = read_commit(commit, target, options)
            self._base = base, analyse(base.snapshot, catalog, target.executor, options, memo.read_only())
        return analysis

    def forecast(self, target: Target, analysis: Analysis) -> DryRun:
        stages = []
        if self._options.uses_model:
            from amr.gateway.gateway import list_prices
            from amr.gateway.settings import GatewaySettings

            prices = list_prices(GatewaySettings.of(self._options))
            stages = self._estimate(target, analysis, prices)
        forecast = DryRun.of(self._journal.run_id, self._work, stages)
        self._journal.save_step("estimate", None, forecast)
        self._journal.end("finished")
        return forecast

    def check_budget(self, target: Target, analysis: Analysis) -> None:
        if self._gateway is not None:
            from amr.estimate import require_consent

            require_consent(self._estimate(target, analysis, self._gateway.prices()), self._options)
            save_snapshot(self._journal, analysis.snapshot)

    def map(self, target: Target, analysis: Analysis) -> None:
        with self._calling(self._options.map_model) as model:
            self._judge(target, analysis, model)
            if self._base:
                # Second, so that the gateway recalls every shard that the two commits share.
                self._complete_baseline(*self._base, model)

    def explore(self, target: Target, analysis: Analysis) -> None:
        """After the plan's shards, so that a lane never spends what coverage needs."""
        if not self._options.lanes:
            return
        from amr.lanes.runner import run_lanes

        journal, options = self._journal, self._options
        ledger = StoreLedger(journal.database, journal.run_id, options.incremental)
        with self._calling(options.map_model) as model:
            assert model is not None
            for leads in run_lanes(ground_of(target, analysis, options), model, ledger, self._progress):
                self._judge(target, self._joined(leads, analysis), model)

    def reduce(self, analysis: Analysis) -> None:
        self._progress.stage("reduce")
        tally = tally_of(self._work, self._outcomes.values())
        try:
            with self._calling(self._options.reduce_model) as model:
                if model:
                    self._reduced(self._reducer.reduce_with_model(tally, analysis.snapshot, model))
                else:
                    self._reduced(self._reducer.reduce(tally))
        except AmrError:
            raise
        except Exception as error:
            self._reduce_here(Gap("reduce_failure", f"the reducer failed: {Failure.of(error).detail}"))

    def finish(self) -> Report:
        assert self._reduction is not None
        journal, options = self._journal, self._options
        spend = spend_of(journal.database, journal.run_id)
        elapsed = round(1000 * (time.monotonic() - self._started))
        report = report_of(journal.run_id, options, self._work, self._reduction, spend, elapsed)
        marks = self._history.marks(report, self._analysis.snapshot if self._analysis else None)
        journal.save_step("review", None, marks)
        report = with_reproductions(journal.database, journal.root_key, apply_marks(report, marks))
        if self._analysis:
            save_cited_files(journal, self._analysis.snapshot, report)
        journal.finish(report, gate(report, options.severity_threshold))
        if options.auto_promote:
            auto_promote(journal, report, options.auto_promote)
        return report

    @contextmanager
    def _calling(self, name: str | None) -> Iterator[Model | None]:
        if not name or self._gateway is None:
            yield None
            return
        from amr.gateway.conversation import Model

        with self._progress.showing_spend():
            # With a few requests waiting at the gateway, no slot idles while a step is handed out.
            yield Model(self._gateway, name, self._options.max_concurrency * 5 // 4)

    def _judge(self, target: Target, analysis: Analysis, model: Model | None) -> None:
        shards = {shard.id: shard for shard in analysis.plan.shards}
        self._progress.stage("map", len(shards))
        self._journal.event("shards", str(len(self._work.shards)))
        for outcome in _judged(target, analysis, model):
            self._outcomes[outcome.shard_id] = outcome
            shard = shards[outcome.shard_id]
            self._journal.save_step("map", shard, outcome, shard.id, failed=outcome.failed)
            self._progress.advance()

    def _only_saved(self, saved: Saved, target: Target, analysis: Analysis) -> Analysis:
        """A retriage judges the saved results in place of the plan."""
        from amr.lanes.saved.lane import retriage

        work = self._work
        leads = retriage(saved, ground_of(target, analysis, self._options), work.root, work.skips, work.gaps)
        self._work = replace(work, signals=0, shards=(), deferred={}, dismissed=(), gaps=())
        return self._joined(leads, analysis)

    def _joined(self, leads: Leads, analysis: Analysis) -> Analysis:
        """Adds a lane's work to the run, and returns the analysis with the lane's shards as its plan."""
        self._work = self._work.with_leads(leads)
        self._analysis = replace(analysis, plan=Plan(leads.shards))
        self._journal.save_step("plan", None, self._work)
        self._journal.save_step(leads.lane, None, leads, failed=leads.failed)
        return self._analysis

    def _estimate(
        self, target: Target, analysis: Analysis, prices: Mapping[str, Price | None]
    ) -> list[StageEstimate]:
        from amr.estimate import estimate
        from amr.lanes.runner import estimate_lanes

        stages = estimate(self._to_judge(analysis), self._profile, self._options, prices)
        return stages + estimate_lanes(ground_of(target, analysis, self._options), prices)

    def _to_judge(self, analysis: Analysis) -> Plan:
        earlier = self._base[1].plan.shards if self._base else ()
        return Plan(tuple({shard.id: shard for shard in (*earlier, *analysis.plan.shards)}.values()))

    def _complete_baseline(self, base: Target, analysis: Analysis, model: Model | None) -> None:
        assert self._history.baseline is not None
        tally = tally_of(work_of(base, analysis), _judged(base, analysis, model))
        findings = merge(finding for outcome in tally.outcomes for finding in outcome.findings)
        baseline = replace(
            self._history.baseline,
            findings=tuple(finding for finding in findings if finding.gates),
            gaps=(*tally.gaps, *(gap for outcome in tally.outcomes for gap in outcome.gaps)),
        )
        self._history = replace(self._history, baseline=baseline)

    def _reduce_what_there_is(self) -> None:
        for shard in self._analysis.plan.shards if self._analysis else ():
            if shard.id not in self._outcomes:
                self._outcomes[shard.id] = failed(shard, _STOPPED, "cancelled")
        self._journal.save_step("plan", None, self._work)
        self._reduce_here(
            Gap("cancelled", f"{_STOPPED}: `amr resume {self._journal.run_id}` goes on with it")
        )

    def _reduce_here(self, cause: Gap) -> None:
        tally = tally_of(self._work, self._outcomes.values())
        self._reduced(Reducer(self._profile).reduce(replace(tally, gaps=(*tally.gaps, cause))))

    def _reduced(self, reduction: Reduction) -> None:
        self._reduction = reduction
        earlier = {*self._work.gaps, *(gap for outcome in self._outcomes.values() for gap in outcome.gaps)}
        whole = earlier.issuperset(reduction.coverage.gaps)
        self._journal.save_step("reduce", self._work.shards, reduction, failed=not whole)


def _judged(target: Target, analysis: Analysis, model: Model | None) -> Iterator[ShardOutcome]:
    for outcome in map_shards(analysis.plan, analysis.snapshot, target.catalog, target.executor, model):
        yield replace(outcome, gaps=with_code_digests(outcome.gaps, analysis.snapshot))
