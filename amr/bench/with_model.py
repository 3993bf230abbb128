"""Measuring a model: one tree at a time, under one budget, with each tree's own cost."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from amr.bench.observation import Judged
from amr.errors import ConfigError
from amr.estimate import PRICE_ADVICE, UNASKED_LIMIT_USD, estimate
from amr.gateway.conversation import Model
from amr.gateway.gateway import Gateway, list_prices
from amr.gateway.settings import GatewaySettings
from amr.judge.stage import map_shards
from amr.lanes.context import Ground
from amr.lanes.preparing import check_lanes
from amr.lanes.runner import estimate_lanes, run_lanes
from amr.progress import QUIET
from amr.records.calls import Ledger, StageEstimate
from amr.records.coverage import Gap
from amr.records.dry_run import DryRun
from amr.records.findings import ShardOutcome
from amr.records.options import ScanOptions
from amr.records.plan import Plan
from amr.records.work import Work
from amr.reduce.reducer import Reducer, Reduction, Tally
from amr.store.database import Database
from amr.store.journal import begin_run
from amr.store.ledger import StoreLedger


class ModelJudge:
    def __init__(self, options: ScanOptions, dry_run: bool = False) -> None:
        check_lanes(options)
        self._prices = list_prices(GatewaySettings.of(options))
        self._dry_run = dry_run
        priced = all(self._prices.values())
        if not (priced or dry_run or options.api_base):
            raise ConfigError("a model has no known price, so nothing would cap the spend", PRICE_ADVICE)
        # Nothing is estimated first, so the limit that a scan would ask about is the default cap.
        self._usd_left = UNASKED_LIMIT_USD if options.max_cost is None and priced else options.max_cost
        self._estimates: list[StageEstimate] = []
        self._sizes: Counter[str] = Counter()

    def forecast(self) -> DryRun:
        """Of a dry run: the sum over the trees that have no saved result."""
        return replace(
            DryRun.of("", Work("", ""), _by_stage(self._estimates)),
            scanned_files=self._sizes["files"],
            signals=self._sizes["signals"],
            shards=self._sizes["shards"],
        )

    def __call__(self, ground: Ground) -> Judged:
        if self._dry_run:
            self._estimates += estimate(ground.plan, ground.catalog.profile, ground.options, self._prices)
            self._estimates += estimate_lanes(ground, self._prices)
            files, shards = len(ground.snapshot.files), len(ground.plan.shards)
            self._sizes.update(files=files, signals=len(ground.signals), shards=shards)
            return Judged((), ())
        options = replace(ground.options, max_cost=self._usd_left)
        # A store for each tree, or a request that two trees share would be free for the second.
        with (
            TemporaryDirectory() as home,
            begin_run(Database(Path(home)), Path(), options, "scan") as journal,
        ):
            ledger = StoreLedger(journal.database, journal.run_id)
            gateway = ground.executor.service(Gateway, GatewaySettings.of(options), ledger)
            gateway.prices()
            try:
                reduction = _reduced(ground, gateway, ledger)
            finally:
                gateway.close()
            spend = ledger.spend()
            if self._usd_left is not None:
                self._usd_left = max(0.0, self._usd_left - (spend.cost_usd or 0) - ledger.unsettled_usd())
        return Judged(reduction.findings, reduction.coverage.gaps, spend)


def _reduced(ground: Ground, gateway: Gateway, ledger: Ledger) -> Reduction:
    options = ground.options
    model = Model(gateway, options.map_model, options.max_concurrency) if options.map_model else None

    def judged(plan: Plan) -> Iterable[ShardOutcome]:
        return map_shards(plan, ground.snapshot, ground.catalog, ground.executor, model)

    outcomes = list(judged(ground.plan))
    gaps: list[Gap] = []
    for leads in run_lanes(ground, model, ledger, QUIET) if model and options.lanes else ():
        outcomes += judged(Plan(leads.shards))
        gaps += leads.gaps
    tally = Tally((), tuple(sorted(outcomes, key=lambda outcome: outcome.shard_id)), tuple(gaps), (), {})
    reducer = Reducer(ground.catalog.profile)
    if not options.reduce_model:
        return reducer.reduce(tally)
    reducing = Model(gateway, options.reduce_model, options.max_concurrency)
    return reducer.reduce_with_model(tally, ground.snapshot, reducing)


def _by_stage(estimates: Sequence[StageEstimate]) -> list[StageEstimate]:
    totals: dict[str, StageEstimate] = {}
    for each in estimates:
        known = totals.get(each.stage, StageEstimate(each.stage, each.model, 0, 0, 0, 0))
        totals[each.stage] = replace(
            known,
            calls=known.calls + each.calls,
            input_tokens=known.input_tokens + each.input_tokens,
            output_tokens=known.output_tokens + each.output_tokens,
            cost_usd=None if each.cost_usd is None else round((known.cost_usd or 0) + each.cost_usd, 6),
        )
    return list(totals.values())
