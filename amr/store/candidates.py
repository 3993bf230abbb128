"""Candidates: what each scan reported, before any review."""

from collections.abc import Iterable
from dataclasses import dataclass

import orjson

from amr.errors import StoreError
from amr.records.findings import Finding, Suppression
from amr.records.report import Report
from amr.store.codec import from_json
from amr.store.database import Database


@dataclass(frozen=True, slots=True)
class Candidate:
    run_id: str
    root_key: str
    finding: Finding


def save_candidates(database: Database, report: Report) -> None:
    with database.transaction():
        database.rows("DELETE FROM candidates WHERE run_id = ?", report.run_id)
        insert_candidates(database, "candidates", report.run_id, report.candidates, report.suppressed)


def insert_candidates(
    database: Database,
    table: str,
    run_id: str,
    findings: Iterable[Finding],
    suppressed: Iterable[Suppression],
) -> None:
    reasons = suppression_reasons(suppressed)
    rows = [
        (
            *(run_id, f.id, position, f.severity, f.verdict, f.lane, f.weakness, f.project),
            *(orjson.dumps(f.owners).decode(), f.status, f.file, f.line_range[0], f.title, f.code_digest),
            *(orjson.dumps(f), reasons.get(f.id)),
        )
        for position, f in enumerate(findings)
    ]
    database.execute_many(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * 16)})", rows)


def suppression_reasons(suppressed: Iterable[Suppression]) -> dict[str, str]:
    return {entry.finding.id: f"by a {entry.by}: {entry.reason}" for entry in suppressed}


def find_candidate(database: Database, name: str, run_id: str | None = None) -> Candidate:
    """By its id or the start of it, in the given run or else the newest run that has it."""
    rows = database.rows(
        """SELECT run_id, root_key, finding, max(started) FROM candidates JOIN runs ON runs.id = run_id
        WHERE candidates.id >= ?1 AND candidates.id < ?1 || '~' AND (?2 IS NULL OR run_id = ?2)
        GROUP BY candidates.id LIMIT 2""",
        *(name, run_id),
    )
    if len(rows) != 1:
        problem = "several candidates match" if rows else "no candidate"
        raise StoreError(f"{problem} {name!r}", "`amr triage list` shows their ids.")
    return Candidate(rows[0]["run_id"], rows[0]["root_key"], from_json(Finding, rows[0]["finding"]))
