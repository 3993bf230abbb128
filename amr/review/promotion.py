"""Promoting candidates with no person involved."""

from amr.records.findings import Severity
from amr.records.report import Report
from amr.store.candidates import Candidate
from amr.store.journal import Journal
from amr.store.reviews import decide, decisions_for


def auto_promote(journal: Journal, report: Report, threshold: Severity) -> None:
    """Takes findings that a skeptic attacked and did not refute. It never overrules a review."""
    decided = decisions_for(journal.database, journal.root_key)
    candidates = [
        Candidate(journal.run_id, journal.root_key, finding)
        for finding in report.findings
        if finding.severity <= threshold and finding.skeptic and not finding.skeptic.refuted
        if finding.id not in decided and finding.status != "carried"
    ]
    if candidates:
        decide(
            journal.database,
            candidates,
            "promoted",
            f"{threshold} or above, and not refuted",
            "--auto-promote",
        )
