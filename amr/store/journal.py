"""Writing a run down as it happens."""

import json
import os
import re
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from amr.errors import ConfigError, StoreError
from amr.records.options import ScanOptions
from amr.records.report import Report
from amr.store.candidates import save_candidates
from amr.store.codec import pack
from amr.store.database import Database
from amr.store.home import root_key
from amr.store.liveness import holding
from amr.store.runs import Run, RunKind, RunStatus, add_event
from amr.walk.files import printable


def new_run_id() -> str:
    return time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + secrets.token_hex(3)


class Journal:
    def __init__(self, database: Database, run_id: str, key: str, resumed: bool) -> None:
        self.database = database
        self.run_id = run_id
        self.root_key = key
        self.resumed = resumed

    def event(self, kind: str, detail: str) -> None:
        add_event(self.database, self.run_id, kind, detail)

    def save_step(
        self, stage: str, given: object, result: object, unit: str = "", failed: bool = False
    ) -> None:
        self.database.rows(
            "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(
                self.run_id,
                stage,
                unit,
                "failed" if failed else "done",
                time.time(),
                pack(given),
                pack(result),
            ),
        )

    def request_cancel(self) -> None:
        """The gateway reads this before each call."""
        self.database.rows("UPDATE runs SET cancel_requested = 1 WHERE id = ?", self.run_id)

    def is_cancelled(self) -> bool:
        return bool(self.database.value("SELECT cancel_requested FROM runs WHERE id = ?", self.run_id))

    def finish(self, report: Report, exit_code: int) -> None:
        cancelled = any(gap.kind == "cancelled" for gap in report.coverage.gaps)
        new = sum(finding.status == "new" for finding in report.findings)
        packed = pack(report)
        with self.database.transaction():
            save_candidates(self.database, report)
            self.database.rows(
                """UPDATE runs SET exit_code = ?, complete = ?, findings = ?, new_findings = ?,
                fixed_findings = ?, report = ? WHERE id = ?""",
                *(int(exit_code), report.coverage.complete, len(report.findings), new, len(report.fixed)),
                *(packed, self.run_id),
            )
            self.end("cancelled" if cancelled else "finished")

    def end(self, status: RunStatus, error: str | None = None) -> None:
        sql = "UPDATE runs SET status = ?, error = ?, ended = ? WHERE id = ?"
        self.database.rows(sql, status, error, time.time(), self.run_id)
        self.event("end", status)


@contextmanager
def begin_run(
    database: Database, root: Path, options: ScanOptions, kind: RunKind, run_id: str | None = None
) -> Iterator[Journal]:
    run_id = run_id or new_run_id()
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,79}", run_id, re.ASCII) or run_id == "latest":
        raise ConfigError(f"{run_id!r} cannot be a run id", "Use letters, digits, dots and dashes.")
    with holding(database.home, run_id):
        if database.value("SELECT 1 FROM runs WHERE id = ?", run_id):
            raise StoreError(f"run {run_id} exists", f"`amr resume {run_id}` goes on with it.")
        database.rows(
            """INSERT INTO runs (id, root_key, root, kind, options, status, started, host, pid)
            VALUES (?, ?, ?, ?, ?, 'running', ?, ?, ?)""",
            *(run_id, root_key(root), printable(str(root)), kind, json.dumps(asdict(options))),
            *(time.time(), socket.gethostname(), os.getpid()),
        )
        with _recording_errors(Journal(database, run_id, root_key(root), resumed=False)) as journal:
            yield journal


@contextmanager
def reopen_run(database: Database, run: Run, options: ScanOptions) -> Iterator[Journal]:
    with holding(database.home, run.id):
        database.rows(
            """UPDATE runs SET status = 'running', options = ?, host = ?, pid = ?, cancel_requested = 0,
            ended = NULL, error = NULL WHERE id = ?""",
            *(json.dumps(asdict(options)), socket.gethostname(), os.getpid(), run.id),
        )
        # The tree may have changed. Steps are cheap to redo from the memo and the calls, which have keys.
        database.rows("DELETE FROM steps WHERE run_id = ?", run.id)
        with _recording_errors(Journal(database, run.id, run.root_key, resumed=True)) as journal:
            journal.event("resume", "")
            yield journal


@contextmanager
def _recording_errors(journal: Journal) -> Iterator[Journal]:
    try:
        yield journal
    except BaseException as error:
        # On a full disk this write fails too, and the run then reads as interrupted.
        with suppress(StoreError):
            if isinstance(error, KeyboardInterrupt):
                journal.end("cancelled")
            else:
                journal.end("failed", printable(str(error)))
        raise
