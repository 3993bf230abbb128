"""A whole scan, in order: walk, snapshot, select, flow, plan, map, reduce, review."""

import os
import time
from dataclasses import replace

from amr.analysis import Target, analyse, open_target
from amr.assemble import report_of, tally_of, work_of
from amr.catalog.profile import load_profile
from amr.gate import gate
from amr.judge.stage import map_shards
from amr.progress import QUIET, Progress
from amr.records.coverage import Gap
from amr.records.findings import ShardOutcome
from amr.records.options import ScanOptions
from amr.records.report import Report
from amr.records.work import Work
from amr.reduce.merge import merge
from amr.reduce.reducer import Reducer, Reduction
from amr.review.baseline import with_code_digests
from amr.review.history import read_history
from amr.review.marks import apply_marks
from amr.review.promotion import auto_promote
from amr.snapshot.snapshot import Snapshot
from amr.store.database import Database
from amr.store.home import check_outside
from amr.store.journal import Journal, begin_run, reopen_run
from amr.store.ledger import spend_of
from amr.store.memo import StoreMemo
from amr.store.runs import Run
from amr.walk.files import printable
from amr.walk.walker import root_of


def scan(options: ScanOptions, progress: Progress = QUIET, run_id: str | None = None) -> Report:
    root = root_of(options.paths)
    check_outside(root)
    options = options.anchored()
    with begin_run(Database(), root, options, "scan", run_id) as journal:
        return _Scan(journal, options, progress).run()


def resume(run: Run, options: ScanOptions, progress: Progress = QUIET) -> Report:
    with reopen_run(Database(), run, options) as journal:
        return _Scan(journal, options, progress).run()


class _Scan:
    def __init__(self, journal: Journal, options: ScanOptions, progress: Progress) -> None:
        self._journal = journal
        self._options = options
        self._progress = progress
        root = root_of(options.paths)
        self._history = read_history(journal, root, options)
        self._work = Work(printable(str(root)), "inline")
        self._snapshot: Snapshot | None = None
        self._outcomes: list[ShardOutcome] = []

    def run(self) -> Report:
        journal, options = self._journal, self._options
        started = time.monotonic()
        with open_target(options) as target:
            reduction = self._stages(target)
        spend = spend_of(journal.database, journal.run_id)
        elapsed = round(1000 * (time.monotonic() - started))
        report = report_of(journal.run_id, options, self._work, reduction, spend, elapsed)
        report = apply_marks(report, self._history.marks(report, self._snapshot))
        journal.finish(report, gate(report, options.severity_threshold))
        return report

    def _stages(self, target: Target) -> Reduction:
        executor, catalog = target.executor, target.catalog
        reducer = executor.service(Reducer, catalog.profile)
        analysis = analyse(target.snapshot, catalog, executor, self._options)
        self._snapshot = analysis.snapshot
        self._work = work_of(target, analysis)
        self._outcomes += map_shards(analysis.plan, analysis.snapshot, catalog, executor)
        return reducer.reduce(tally_of(self._work, self._outcomes))
