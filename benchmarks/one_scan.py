"""`python one_scan.py EXECUTOR ROOT PATH...` scans, and prints where the driver's time went, as JSON."""

import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, cast
from unittest.mock import patch

from amr.progress import Progress

if TYPE_CHECKING:
    from amr.execute.interface import Executor
    from amr.records.options import ExecutorName, ScanOptions


@dataclass
class StageTime:
    alone: float = 0
    """Seconds in which no task is out."""
    starting: float = 0
    """Seconds until the first task begins: the context is sent, and every worker loads all of it."""
    handling: float = 0
    """The driver's CPU seconds from the first result on, while the workers are busy too."""


@dataclass(frozen=True)
class Account:
    stages: dict[str, StageTime]
    driver_cpu_seconds: float
    executor: str
    files: int
    findings: int
    gaps: dict[str, int]
    """By kind."""


def _stamped(task: Callable[[Any, Any], Any], context: Any, item: Any) -> tuple[float, Any]:
    """Every process of a machine has the same monotonic clock."""
    return time.monotonic(), task(context, item)


class _Clock(Progress):
    def __init__(self) -> None:
        self.stages: defaultdict[str, StageTime] = defaultdict(StageTime)
        self._stage = "start"
        self._alone_since = time.monotonic()

    def stage(self, name: str, total: int | None = None) -> None:
        now = time.monotonic()
        self.stages[self._stage].alone += now - self._alone_since
        self._stage, self._alone_since = "walk" if name == "read" else name, now

    def run(
        self, run: Callable[..., Iterator[tuple[int, Any]]], task: Callable[[Any, Any], Any], *arguments: Any
    ) -> Iterator[tuple[int, Any]]:
        stage, sent = self.stages[self._stage], time.monotonic()
        stage.alone += sent - self._alone_since
        starts: list[float] = []
        cpu_at_first = None
        for index, result in run(partial(_stamped, task), *arguments):
            cpu_at_first = cpu_at_first or time.process_time()
            if isinstance(result, tuple):
                starts.append(result[0])
                yield index, result[1]
            else:
                yield index, result
        stage.starting += min(starts, default=sent) - sent
        stage.handling += time.process_time() - cpu_at_first if cpu_at_first else 0
        self._alone_since = time.monotonic()


def _scan(executor: ExecutorName, root: str, paths: Sequence[str]) -> Account:
    clock = _Clock()
    # Imported here, so that loading them is on the clock.
    from amr import analysis, pipeline
    from amr.execute.choose import open_executor
    from amr.records.options import ScanOptions
    from amr.report.formats import write_report

    @contextmanager
    def open_timed(options: ScanOptions, source_bytes: int) -> Iterator[Executor]:
        clock.stage("start")
        with open_executor(options, source_bytes) as opened:
            clock.stage("capture")
            with patch.object(opened, "run", partial(clock.run, opened.run)):
                yield opened
            clock.stage("stop")
        clock.stage("store")

    options = ScanOptions(tuple(paths), root, executor=executor)
    with patch.object(analysis, "open_executor", open_timed):
        report = pipeline.scan(options, clock)
    clock.stage("report")
    with open(os.devnull, "w", encoding="utf-8") as nowhere:
        write_report(report, "json", options.severity_threshold, nowhere)
    clock.stage("end")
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
