"""Reviews, and the promoted findings. The command line and the review page both decide through here."""

import getpass
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from amr.errors import ConfigError, StoreError
from amr.records.findings import Finding
from amr.store.candidates import Candidate
from amr.store.codec import pack, unpack, unpack_start
from amr.store.database import Database
from amr.store.ledger import CallSummary, list_calls, transcript

Choice = Literal["promoted", "rejected"]

_DECISION_COLUMNS = "finding_id, code_digest, decision, reason, reviewer, at, file, title"


@dataclass(frozen=True, slots=True)
class Decision:
    finding_id: str
    code_digest: str
    decision: Choice
    reason: str
    reviewer: str = ""
    at: float = 0
    file: str = ""
    title: str = ""

    def holds_for(self, finding: Finding) -> bool:
        """A rejection lapses when the code that was reviewed changes."""
        return self.decision == "promoted" or self.code_digest == finding.code_digest


@dataclass(frozen=True, slots=True)
class Exchange:
    call: CallSummary
    request: str
    response: str


@dataclass(frozen=True, slots=True)
class Provenance:
    """A finding with all that led to it. A promoted one is a copy that outlives its run."""

    finding: Finding
    run_id: str
    root: str
    base_commit: str | None
    profile: str
    judge: str
    exchanges: tuple[Exchange, ...]


@dataclass(frozen=True, slots=True)
class _ReportHead:
    run_id: str
    profile: str
    repo_root: str
    base_commit: str | None
    judge: str


def provenance_of(database: Database, candidates: Sequence[Candidate]) -> list[Provenance]:
    reports = {
        run_id: unpack_start(_ReportHead, database.value("SELECT report FROM runs WHERE id = ?", run_id))
        for run_id in {candidate.run_id for candidate in candidates}
    }
    found = []
    for candidate in candidates:
        finding, report = candidate.finding, reports[candidate.run_id]
        calls = [
            call
            for unit in (finding.shard_id, finding.id)
            for call in list_calls(database, report.run_id, unit)
        ]
        exchanges = tuple(
            Exchange(call, *texts) for call in calls if (texts := transcript(database, call.id))
        )
        found.append(
            Provenance(
                finding,
                report.run_id,
                report.repo_root,
                report.base_commit,
                report.profile,
                report.judge,
                exchanges,
            )
        )
    return found


def decide(
    database: Database, candidates: Sequence[Candidate], decision: Choice, reason: str, reviewer: str = ""
) -> int:
    """Records one review of each candidate, all or none. Returns the batch, which `undo` takes."""
    if not reason.strip():
        raise ConfigError("a review needs a reason")
    copies = [pack(entry) for entry in provenance_of(database, candidates)] if decision == "promoted" else []
    with database.transaction():
        batch = int(database.value("SELECT coalesce(max(batch), 0) + 1 FROM reviews"))
        for index, candidate in enumerate(candidates):
            finding = candidate.finding
            review_id = database.value(
                """INSERT INTO reviews
                (batch, root_key, finding_id, code_digest, decision, reason, reviewer, at, file, title)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                *(batch, candidate.root_key, finding.id, finding.code_digest, decision, reason.strip()),
                *(reviewer or _user_name(), time.time(), finding.file, finding.title),
            )
            if copies:
                database.rows("INSERT INTO findings VALUES (?, ?)", review_id, copies[index])
    return batch


def undo(database: Database, batch: int | None = None) -> list[str]:
    """Takes back a batch, by default the last. Earlier decisions apply again. Returns the findings' ids."""
    rows = database.rows(
        """UPDATE reviews SET undone = 1 WHERE NOT undone
        AND batch = coalesce(?, (SELECT max(batch) FROM reviews WHERE NOT undone)) RETURNING finding_id""",
        batch,
    )
    if not rows:
        raise StoreError("there is no review to undo")
    return [finding_id for (finding_id,) in rows]


def decisions_for(database: Database, root_key: str) -> dict[str, Decision]:
    rows = database.rows(
        f"SELECT {_DECISION_COLUMNS} FROM decisions WHERE root_key = ? ORDER BY file, finding_id", root_key
    )
    return {row["finding_id"]: Decision(*row) for row in rows}


def decision_on(database: Database, root_key: str, finding_id: str) -> Decision | None:
    rows = database.rows(
        f"""SELECT {_DECISION_COLUMNS} FROM reviews WHERE root_key = ? AND finding_id = ? AND NOT undone
        ORDER BY id DESC LIMIT 1""",
        *(root_key, finding_id),
    )
    return Decision(*rows[0]) if rows else None


def promoted(database: Database, root_key: str | None = None) -> list[Provenance]:
    rows = database.rows(
        """SELECT provenance FROM findings JOIN decisions ON decisions.id = review_id
        WHERE ?1 IS NULL OR root_key = ?1 ORDER BY review_id""",
        root_key,
    )
    return [unpack(Provenance, provenance) for (provenance,) in rows]


def _user_name() -> str:
    try:
        return getpass.getuser()
    except KeyError, OSError:
        return "unknown"
