"""Attempts to reproduce findings. Each is a step of the run that reported the finding."""

from dataclasses import replace

from amr.records.findings import Finding
from amr.records.lanes import Reproduction
from amr.records.report import Report
from amr.store.candidates import save_candidates
from amr.store.codec import pack, unpack
from amr.store.database import Database
from amr.store.journal import Journal
from amr.store.runs import load_report

STAGE = "reproduce"


def save_reproduction(journal: Journal, reproduction: Reproduction) -> None:
    """A failed attempt takes nothing away, not even an earlier success."""
    database = journal.database
    unit = reproduction.finding_id + ("" if reproduction.reproduced else "/failed")
    with database.transaction():
        journal.save_step(STAGE, None, reproduction, unit, failed=not reproduction.reproduced)
        if reproduction.reproduced and (report := load_report(database, journal.run_id)):
            report = with_reproductions(database, journal.root_key, report)
            save_candidates(database, report)
            database.rows("UPDATE runs SET report = ? WHERE id = ?", pack(report), journal.run_id)


def with_reproductions(database: Database, root_key: str, report: Report) -> Report:
    """The mark holds in every run of the root, until the finding's code changes."""
    rows = database.rows(
        """SELECT output FROM runs CROSS JOIN steps ON run_id = runs.id
        WHERE root_key = ? AND stage = ? AND steps.status = 'done'""",
        *(root_key, STAGE),
    )
    proven = {(each.finding_id, each.code_digest) for each in (unpack(Reproduction, row[0]) for row in rows)}

    def marked(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
        return tuple(replace(f, reproduced=True) if (f.id, f.code_digest) in proven else f for f in findings)

    return replace(report, findings=marked(report.findings), uncertain=marked(report.uncertain))
