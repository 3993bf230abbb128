"""Marking a report with what is already known. Marks are stored, so a replay needs no baseline."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from amr.owners.lookup import with_owners
from amr.records.findings import Chain, Finding, Suppression
from amr.records.ownership import Ownership
from amr.records.report import Report
from amr.review.baseline import Comparison
from amr.review.comments import suppressing_comments
from amr.snapshot.snapshot import Snapshot
from amr.store.reviews import Decision


@dataclass(frozen=True, slots=True)
class SetAside:
    by: Literal["review", "comment"]
    reason: str


@dataclass(frozen=True, slots=True)
class Marks:
    comparison: Comparison
    set_aside: dict[str, SetAside]
    notes: tuple[str, ...]
    ownership: Ownership = field(default_factory=Ownership)


def find_marks(
    report: Report, comparison: Comparison, decisions: Mapping[str, Decision], comments_in: Snapshot | None
) -> Marks:
    candidates = {f.id: f for f in (*report.findings, *report.uncertain, *comparison.carried)}
    set_aside: dict[str, SetAside] = {}
    notes = []
    for comment in suppressing_comments(list(candidates.values()), comments_in) if comments_in else ():
        finding = comment.finding
        if comment.reason:
            set_aside[finding.id] = SetAside("comment", comment.reason)
        else:
            notes.append(
                f"The suppression at {finding.file}:{finding.line_range[0]} has no reason, so it is ignored."
            )
    for decision in (decision for decision in decisions.values() if decision.decision == "rejected"):
        subject = f"The rejection of {decision.finding_id} in {decision.file}"
        if decision.finding_id not in candidates:
            notes.append(f"{subject} matches no finding.")
        elif decision.holds_for(candidates[decision.finding_id]):
            set_aside[decision.finding_id] = SetAside("review", decision.reason)
        else:
            notes.append(f"{subject} has lapsed: the code changed.")
    return Marks(comparison, set_aside, tuple(notes))


def apply_marks(report: Report, marks: Marks) -> Report:
    comparison, aside = marks.comparison, marks.set_aside
    known, known_gaps = set(comparison.known_findings), set(comparison.known_gaps)

    def mark_finding(finding: Finding) -> Finding:
        return replace(finding, status="known") if finding.id in known else finding

    def mark_chain(chain: Chain) -> Chain:
        return replace(chain, status="known") if known.issuperset(chain.member_finding_ids) else chain

    findings = [*map(mark_finding, report.findings), *comparison.carried]
    gaps = tuple(replace(gap, known=True) if gap in known_gaps else gap for gap in report.coverage.gaps)
    marked = replace(
        report,
        findings=tuple(finding for finding in findings if finding.id not in aside),
        uncertain=tuple(finding for finding in report.uncertain if finding.id not in aside),
        chains=tuple(mark_chain(c) for c in report.chains if aside.keys().isdisjoint(c.member_finding_ids)),
        suppressed=tuple(
            Suppression(finding, aside[finding.id].by, aside[finding.id].reason)
            for finding in (*findings, *report.uncertain)
            if finding.id in aside
        ),
        coverage=replace(report.coverage, gaps=gaps),
        fixed=comparison.fixed,
        baseline=comparison.baseline,
        notes=report.notes + marks.notes,
    )
    return with_owners(marked, marks.ownership)
