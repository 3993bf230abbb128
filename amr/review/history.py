"""Everything known before a scan starts. It is read first, so that a bad file costs no model call."""

from dataclasses import dataclass, replace
from pathlib import Path

from amr.errors import ConfigError
from amr.owners.codeowners import read_rules
from amr.records.options import ScanOptions
from amr.records.ownership import Ownership
from amr.records.report import Report
from amr.review.baseline import Baseline, Comparison, compare, left_standing, read_report
from amr.review.decisions import read_decisions
from amr.review.marks import Marks, find_marks
from amr.review.since import base_of
from amr.snapshot.snapshot import Snapshot
from amr.store.journal import Journal
from amr.store.reviews import Decision, decisions_for
from amr.walk.git_tree import Commit


@dataclass(frozen=True, slots=True)
class History:
    root: Path
    decisions: dict[str, Decision]
    baseline: Baseline | None
    base_commit: Commit | None
    """With `--since`: its findings and gaps complete the baseline once it has been judged."""
    inline_suppressions: bool

    def marks(self, report: Report, snapshot: Snapshot | None) -> Marks:
        scanned = snapshot.files if snapshot else {}
        comparison = Comparison()
        if self.baseline:
            standing = left_standing(self.baseline, snapshot) if snapshot else ()
            comparison = compare(report, self.baseline, scanned, self.root, standing)
        marks = find_marks(report, comparison, self.decisions, snapshot if self.inline_suppressions else None)
        rules, notes = read_rules(self.root)
        projects = tuple(sorted({file.project for file in scanned.values()}))
        return replace(marks, ownership=Ownership(projects, rules), notes=marks.notes + notes)


def read_history(journal: Journal, root: Path, options: ScanOptions) -> History:
    if options.baseline and options.since:
        raise ConfigError("--baseline and --since each name what to compare with", "Use one of them.")
    baseline = commit = None
    if options.baseline:
        baseline = Baseline.of(read_report(Path(options.baseline)))
    if options.since:
        base, commit = base_of(root, options.since)
        baseline = Baseline(f"{options.since} at {base[:12]}", (), ())
    given = read_decisions(Path(options.decisions)) if options.decisions else {}
    decisions = given | decisions_for(journal.database, journal.root_key)
    return History(root, decisions, baseline, commit, options.inline_suppressions)
