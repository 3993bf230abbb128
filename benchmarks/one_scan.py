"""`python one_scan.py EXECUTOR ROOT PATH...` scans, and prints where the driver's time went, as JSON."""

import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, cast
from unittest.mock import patch

from amr.progress import Progress

if TYPE_CHECKING:
    from amr.execute.interface import Executor
    from amr.records.options import ExecutorName, ScanOptions

Phase = Literal["alone", "starting", "handling"]


@dataclass
class StageTime:
    alone: float = 0
    """Seconds in which no task is out."""
    starting: float = 0
    """Seconds until the first result: the context is sent, and every worker loads all of it."""
    handling: float = 0
    """The driver's CPU seconds after that, while the workers are busy too."""


@dataclass(frozen=True)
class Account:
    stages: dict[str, StageTime]
    driver_cpu_seconds: float
    executor: str
    files: int
    findings: int
    gaps: dict[str, int]
    """By kind."""


class _Clock(Progress):
    def __init__(self) -> None:
        self.stages: defaultdict[str, StageTime] = defaultdict(StageTime)
        self._stage = "start"
        self._phase: Phase = "alone"
        self._since = time.perf_counter(), time.process_time()

    def stage(self, name: str, total: int | None = None) -> None:
        self.phase("alone")
        self._stage = "walk" if name == "read" else name

    def phase(self, name: Phase) -> None:
        now = time.perf_counter(), time.process_time()
        spent = now[1] - self._since[1] if self._phase == "handling" else now[0] - self._since[0]
        stage = self.stages[self._stage]
        setattr(stage, self._phase, getattr(stage, self._phase) + spent)
        self._phase, self._since = name, now


def _timed(run: Callable[..., Iterator[Any]], clock: _Clock) -> Callable[..., Iterator[Any]]:
    def timed(*arguments: Any) -> Iterator[Any]:
        clock.phase("starting")
        for result in run(*arguments):
            clock.phase("handling")
            yield result
        clock.phase("alone")

    return timed


def _scan(executor: "ExecutorName", root: str, paths: Sequence[str]) -> Account:
    clock = _Clock()
    # Imported here, so that loading them is on the clock.
    from amr import analysis, pipeline
    from amr.execute.choose import open_executor
    from amr.records.options import ScanOptions
    from amr.report.formats import write_report

    @contextmanager
    def open_timed(options: "ScanOptions", source_bytes: int) -> Iterator["Executor"]:
        clock.stage("start")
        with open_executor(options, source_bytes) as opened:
            clock.stage("capture")
            with patch.object(opened, "run", _timed(opened.run, clock)):
                yield opened
            clock.stage("stop")
        clock.stage("store")

    options = ScanOptions(tuple(paths), root, executor=executor)
    with patch.object(analysis, "open_executor", open_timed):
        report = pipeline.scan(options, clock)
    clock.stage("report")
    with open(os.devnull, "w", encoding="utf-8") as nowhere:
        write_report(report, "json", options.severity_threshold, nowhere)
    clock.phase("alone")
    kinds = [gap.kind for gap in report.coverage.gaps]
    gaps: dict[str, int] = {kind: kinds.count(kind) for kind in sorted(set(kinds))}
    return Account(
        dict(clock.stages),
        time.process_time(),
        report.executor,
        report.scanned_files,
        len(report.findings),
        gaps,
    )


if __name__ == "__main__":
    print(json.dumps(asdict(_scan(cast("ExecutorName", sys.argv[1]), sys.argv[2], sys.argv[3:]))))
