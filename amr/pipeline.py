"""A whole scan, in order: walk, snapshot, select, flow, plan, map, lanes, reduce, review."""

from dataclasses import replace

from amr.analysis import open_target
from amr.errors import ConfigError
from amr.progress import QUIET, Progress
from amr.records.dry_run import DryRun
from amr.records.options import ScanOptions
from amr.records.report import Report
from amr.stages import Stages
from amr.store.database import Database
from amr.store.home import check_outside
from amr.store.journal import Journal, begin_run, reopen_run
from amr.store.runs import Run
from amr.walk.walker import root_of


def scan(options: ScanOptions, progress: Progress = QUIET, run_id: str | None = None) -> Report:
    root = root_of(options.paths, options.root)
    check_outside(root)
    options = options.anchored()
    with begin_run(Database(), root, options, "retriage" if options.retriage else "scan", run_id) as journal:
        return _run(journal, options, progress)


def resume(run: Run, options: ScanOptions, progress: Progress = QUIET) -> Report:
    """Runs every stage again. Whatever the run finished, and the tree has not changed under, is recalled."""
    if run.kind == "dry-run":
        raise ConfigError(f"{run.id} is a dry run, so there is nothing to resume")
    if run.kind == "author":
        raise ConfigError(
            f"{run.id} wrote selectors", "Run `amr selectors author` again: it repeats no call."
        )
    with reopen_run(Database(), run, options) as journal:
        return _run(journal, options, progress)


def dry_run(options: ScanOptions, progress: Progress = QUIET, run_id: str | None = None) -> DryRun:
    """The deterministic stages, and an estimate of the rest."""
    root = root_of(options.paths, options.root)
    check_outside(root)
    options = options.anchored()
    with begin_run(Database(), root, options, "dry-run", run_id) as journal:
        stages = Stages(journal, options, progress)
        with open_target(replace(options, map_model=None, reduce_model=None)) as target:
            return stages.forecast(target, stages.analyse(target))


def _run(journal: Journal, options: ScanOptions, progress: Progress) -> Report:
    stages = Stages(journal, options, progress)
    with stages.until_cancelled(), open_target(options) as target, stages.services(target):
        analysis = stages.analyse(target)
        stages.check_budget(target, analysis)
        stages.map(target, analysis)
        stages.explore(target, analysis)
        stages.reduce(analysis)
    return stages.finish()
