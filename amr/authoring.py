"""`amr selectors author`: the probes lane by itself, with its good probes saved as packs."""

from dataclasses import dataclass, replace
from pathlib import Path

from amr.analysis import analyse, ground_of, open_target
from amr.assemble import work_of
from amr.errors import ConfigError
from amr.estimate import require_consent, stage_estimate
from amr.gateway.conversation import Model
from amr.gateway.gateway import Gateway, list_prices
from amr.gateway.settings import GatewaySettings
from amr.lanes.exploring import Reading
from amr.lanes.probes.lane import estimate_probing, probe
from amr.lanes.probes.packs import save_packs
from amr.progress import Progress
from amr.recording import RecordedProgress
from amr.records.coverage import Gap
from amr.records.dry_run import DryRun
from amr.records.lanes import PROBES, Probe
from amr.records.options import ScanOptions
from amr.store.database import Database
from amr.store.home import check_outside
from amr.store.journal import begin_run
from amr.store.ledger import StoreLedger
from amr.walk.walker import root_of


@dataclass(frozen=True, slots=True)
class Authored:
    run_id: str
    probes: tuple[Probe, ...]
    packs: tuple[str, ...]
    gaps: tuple[Gap, ...]
    cost_usd: float | None


def author(options: ScanOptions, folder: Path, dry_run: bool, shown: Progress) -> Authored | DryRun:
    """It reuses the replies of earlier runs on the root, so running it again resumes it."""
    root, name = root_of(options.paths, options.root), options.map_model or ""
    check_outside(root)
    if folder.exists() and not folder.is_dir():
        raise ConfigError(f"{folder} is not a folder")
    if any(folder.rglob("*.yaml")):
        # What is saved there already need not be proposed again.
        known = {Path(each).resolve() for each in options.selector_dirs}
        options = replace(options, selector_dirs=tuple(map(str, sorted(known | {folder.resolve()}))))
    options, folder = options.anchored(), folder.absolute()
    settings = GatewaySettings.of(options)
    with (
        begin_run(Database(), root, options, "dry-run" if dry_run else "author") as journal,
        open_target(replace(options, map_model=None) if dry_run else options) as target,
    ):
        progress = RecordedProgress(journal, shown)
        analysis = analyse(target.snapshot, target.catalog, target.executor, options, progress=progress)
        ground = ground_of(target, analysis, options)
        ledger = StoreLedger(journal.database, journal.run_id, incremental=True)
        gateway = None if dry_run else target.executor.service(Gateway, settings, ledger)
        prices = gateway.prices() if gateway else list_prices(settings)
        estimates = [stage_estimate(PROBES, name, estimate_probing(ground), prices[name])]
        if gateway is None:
            journal.end("finished")
            return DryRun.of(journal.run_id, work_of(target, analysis), estimates)
        require_consent(estimates, options)
        progress.stage(PROBES)
        probed = probe(ground, Reading.of(ground), Model(gateway, name, options.max_concurrency))
        packs = save_packs((each.draft for each in probed.tried), folder)
        result = Authored(
            journal.run_id, probed.records, tuple(map(str, packs)), probed.gaps, ledger.spend().cost_usd
        )
        journal.save_step(PROBES, None, result, failed=bool(probed.gaps))
        journal.end("finished")
        return result
