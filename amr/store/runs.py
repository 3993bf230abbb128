"""Runs: finding, reading, cancelling and pruning them."""

import json
import os
import signal
import socket
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from amr.errors import StoreError
from amr.records.options import ScanOptions
from amr.records.report import Report
from amr.store.codec import unpack
from amr.store.database import Database
from amr.store.liveness import is_held

RunKind = Literal["scan", "retriage", "dry-run", "author"]
RunStatus = Literal["running", "finished", "cancelled", "failed", "interrupted"]
"""`failed` stopped with an error; `interrupted` died without a word."""


_COLUMNS = """id, root_key, root, kind, options, status, started, ended, host, pid, error, exit_code,
    complete, findings, new_findings, fixed_findings"""


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    root_key: str
    root: str
    kind: RunKind
    options: ScanOptions
    status: RunStatus
    started: float
    ended: float | None
    host: str
    pid: int
    error: str | None
    exit_code: int | None
    complete: bool | None
    findings: int | None
    new_findings: int | None
    fixed_findings: int | None


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    at: float
    kind: str
    """`stage`, `shards` (their number), `resume`, `retry`, `pause` or `end`."""
    detail: str


@dataclass(frozen=True, slots=True)
class StepSummary:
    stage: str
    unit: str
    status: Literal["done", "failed"]
    ended: float


def _run(database: Database, row: sqlite3.Row) -> Run:
    fields = dict(row)
    # The json module keeps the surrogates that stand for odd bytes in a path.
    stored = json.loads(row["options"])
    options: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    fields["options"] = ScanOptions(**options)
    fields["complete"] = None if row["complete"] is None else bool(row["complete"])
    if row["status"] == "running" and not is_held(database.home, row["id"]):
        # Read again, since the run may have ended properly between the two looks.
        status = database.value("SELECT status FROM runs WHERE id = ?", row["id"])
        fields["status"] = "interrupted" if status == "running" else status
    return Run(**fields)


def list_runs(database: Database, root_key: str | None = None, limit: int = -1) -> list[Run]:
    """Newest first."""
    sql = f"SELECT {_COLUMNS} FROM runs WHERE ?1 IS NULL OR root_key = ?1 ORDER BY started DESC LIMIT ?2"
    return [_run(database, row) for row in database.rows(sql, root_key, limit)]


def find_run(database: Database, name: str) -> Run:
    """By id, by a part of one id, or `latest`."""
    rows = database.rows(f"SELECT {_COLUMNS} FROM runs WHERE id = ?", name)
    if not rows and name == "latest":
        rows = database.rows(
            f"SELECT {_COLUMNS} FROM runs WHERE kind IN ('scan', 'retriage') ORDER BY started DESC LIMIT 1"
        )
    elif not rows:
        rows = database.rows(f"SELECT {_COLUMNS} FROM runs WHERE instr(id, ?) LIMIT 2", name)
    if len(rows) != 1:
        raise StoreError(
            f"{'several runs match' if rows else 'no run'} {name!r}", "`amr runs list` shows them."
        )
    return _run(database, rows[0])


def load_report(database: Database, run_id: str) -> Report | None:
    data = database.value("SELECT report FROM runs WHERE id = ?", run_id)
    return unpack(Report, data) if data else None


def events(database: Database, run_id: str, after: int = 0) -> list[Event]:
    sql = "SELECT id, at, kind, detail FROM events WHERE run_id = ? AND id > ? ORDER BY id"
    return [Event(*row) for row in database.rows(sql, run_id, after)]


def add_event(database: Database, run_id: str, kind: str, detail: str) -> None:
    sql = "INSERT INTO events (run_id, at, kind, detail) VALUES (?, ?, ?, ?)"
    database.rows(sql, run_id, time.time(), kind, detail)


def steps(database: Database, run_id: str) -> list[StepSummary]:
    sql = "SELECT stage, unit, status, ended FROM steps WHERE run_id = ? ORDER BY ended"
    return [StepSummary(*row) for row in database.rows(sql, run_id)]


def step_output[Record](
    database: Database, run_id: str, stage: str, kind: type[Record], unit: str = ""
) -> Record | None:
    sql = "SELECT output FROM steps WHERE run_id = ? AND stage = ? AND unit = ?"
    data = database.value(sql, run_id, stage, unit)
    return unpack(kind, data) if data else None


def step_records[Given, Record](
    database: Database, run_id: str, stage: str, given: type[Given], result: type[Record]
) -> list[tuple[Given, Record]]:
    """The input and output of each of a stage's steps."""
    rows = database.rows("SELECT input, output FROM steps WHERE run_id = ? AND stage = ?", run_id, stage)
    return [(unpack(given, row["input"]), unpack(result, row["output"])) for row in rows]


def cancel(database: Database, run: Run) -> None:
    """The scan stops as on Ctrl-C. On another host it notices when its next shard or call ends."""
    if run.status != "running":
        raise StoreError(f"run {run.id} is not running: it is {run.status}")
    database.rows("UPDATE runs SET cancel_requested = 1 WHERE id = ?", run.id)
    if run.host == socket.gethostname():
        with suppress(ProcessLookupError, PermissionError):
            os.kill(run.pid, signal.SIGINT)


def prune(
    database: Database, keep: int, older_than_days: float = 0, root_key: str | None = None
) -> list[Run]:
    """Removes all but each root's newest `keep` runs, sparing recent and running ones. Reviews stay."""
    cutoff = time.time() - older_than_days * 86_400
    kept: dict[str, int] = {}
    doomed = []
    for run in list_runs(database, root_key):
        if run.kind in ("scan", "retriage") and kept.get(run.root_key, 0) < keep:
            kept[run.root_key] = kept.get(run.root_key, 0) + 1
        elif run.status != "running" and run.started <= cutoff:
            doomed.append(run)
    for run in doomed:
        database.rows("DELETE FROM runs WHERE id = ?", run.id)
    database.rows("DELETE FROM memo WHERE root_key NOT IN (SELECT root_key FROM runs)")
    database.rows(
        """DELETE FROM blobs WHERE digest NOT IN (
            SELECT blob FROM sources UNION SELECT request FROM calls UNION SELECT response FROM calls)"""
    )
    database.rows("PRAGMA incremental_vacuum")
    return doomed
