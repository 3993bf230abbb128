"""Reproducing a stored finding against the tree as it is now. The calls join the finding's run."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from amr.analysis import open_target
from amr.estimate import require_consent, stage_estimate
from amr.gateway.conversation import Model
from amr.gateway.gateway import Gateway, list_prices
from amr.gateway.settings import GatewaySettings
from amr.lanes.reproduce import estimate_reproduction, reproduce, require_unchanged
from amr.lanes.shell import Shell
from amr.records.calls import StageEstimate
from amr.records.dry_run import DryRun
from amr.records.lanes import Reproduction
from amr.records.options import ScanOptions
from amr.records.work import Work
from amr.sandbox.sandbox import open_sandbox
from amr.select.stage import select
from amr.store.candidates import find_candidate
from amr.store.database import Database
from amr.store.journal import Journal
from amr.store.ledger import StoreLedger
from amr.store.reproductions import STAGE, save_reproduction
from amr.store.runs import find_run


@dataclass(frozen=True, slots=True)
class _LaterLedger(StoreLedger):
    def is_cancelled(self) -> bool:
        """A cancel was meant for the scan, which has ended."""
        return False


class Reproducer:
    def __init__(self, name: str, run_name: str | None, **flags: Any) -> None:
        """`flags` are fields of `ScanOptions`. No model or endpoint is taken over from the run."""
        self._database = Database()
        candidate = find_candidate(self._database, name, run_name and find_run(self._database, run_name).id)
        self._finding = candidate.finding
        self._run = find_run(self._database, candidate.run_id)
        scanned = self._run.options
        self._options = ScanOptions(
            scanned.paths,
            root=scanned.root,
            profile=scanned.profile,
            selector_dirs=scanned.selector_dirs,
            exclude=scanned.exclude,
            executor="inline",
            **flags,
        )
        self._model = self._options.map_model or ""
        with open_target(self._options) as target:
            # Selecting is what finds the secrets to mask.
            self._snapshot = select(target.snapshot, target.catalog, target.executor).snapshot
            self._profile = target.catalog.profile
        require_unchanged(self._finding, self._snapshot)

    def forecast(self) -> DryRun:
        return DryRun.of(self._run.id, Work(self._run.root, "inline"), [self._estimate()])

    def run(self) -> Reproduction:
        options, ledger = self._options, _LaterLedger(self._database, self._run.id)
        with open_sandbox(self._snapshot, list(map(Path, options.sandbox_paths))) as sandbox:
            require_consent([self._estimate()], options)
            if options.max_cost is not None:
                # The gateway counts all that the run has spent, and the cap is for this command.
                spent = (ledger.spend().cost_usd or 0) + ledger.unsettled_usd()
                options = replace(options, max_cost=options.max_cost + spent)
            model = Model(Gateway(GatewaySettings.of(options), ledger), self._model)
            result = reproduce(self._finding, self._snapshot, self._profile, model, Shell(sandbox, ledger))
        save_reproduction(Journal(self._database, self._run.id, self._run.root_key, resumed=False), result)
        return result

    def _estimate(self) -> StageEstimate:
        totals = estimate_reproduction(self._finding, self._snapshot, self._profile)
        return stage_estimate(
            STAGE, self._model, totals, list_prices(GatewaySettings.of(self._options))[self._model]
        )
