"""Telling what is new since an earlier report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from amr.records.coverage import Gap
from amr.records.findings import Finding
from amr.records.lanes import PROBES, SOURCE_AGENT
from amr.records.report import Report
from amr.records.source import digest
from amr.snapshot.snapshot import Snapshot
from amr.store.codec import read_json_file

# These come from the code itself. Any other gap is a failure of this run, however often it has happened.
_LASTING_GAPS = ("parse_failure", "unjudged", "limit")


@dataclass(frozen=True, slots=True)
class Baseline:
    name: str
    findings: tuple[Finding, ...]
    gaps: tuple[Gap, ...]

    @classmethod
    def of(cls, report: Report) -> Baseline:
        return cls(f"run {report.run_id}", report.findings, report.coverage.gaps)


@dataclass(frozen=True, slots=True)
class Comparison:
    baseline: str | None = None
    known_findings: tuple[str, ...] = ()
    known_gaps: tuple[Gap, ...] = ()
    fixed: tuple[Finding, ...] = ()
    carried: tuple[Finding, ...] = ()


def read_report(path: Path) -> Report:
    return read_json_file(
        path, Report, "an amr JSON report", "Write one with `amr scan --format json -o FILE`."
    )


def with_code_digests(gaps: Iterable[Gap], snapshot: Snapshot) -> tuple[Gap, ...]:
    """An unjudged sink is known by its own lines. Other gaps could hide anything in their file."""
    lines = lru_cache(maxsize=1)(snapshot.lines)

    def stamped(gap: Gap) -> Gap:
        if gap.kind not in _LASTING_GAPS or not gap.file or gap.file not in snapshot.files:
            return gap
        if gap.kind == "unjudged" and gap.line_range:
            code = "".join(lines(gap.file)[gap.line_range[0] - 1 : gap.line_range[1]])
            return replace(gap, code_digest=digest("".join(code.split()))[:16])
        return replace(gap, code_digest=snapshot.files[gap.file].digest[:16])

    return tuple(map(stamped, gaps))


def left_standing(baseline: Baseline, snapshot: Snapshot) -> set[str]:
    """A lane need not find the same thing twice. Its finding is not fixed while its lines are unchanged."""

    def stands(finding: Finding) -> bool:
        return "\n".join(finding.snippet.lines) in "\n".join(snapshot.lines(finding.file))

    explored = (f for f in baseline.findings if f.lane in (PROBES, SOURCE_AGENT) and f.file in snapshot.files)
    return {finding.id for finding in explored if stands(finding)}


def compare(
    report: Report, baseline: Baseline, scanned: Collection[str], root: Path, standing: Collection[str] = ()
) -> Comparison:
    def is_gone(path: str | None) -> bool:
        return path not in scanned and not (root / (path or "")).exists()

    earlier = {finding.id: finding for finding in baseline.findings}
    renamed = defaultdict(list)
    for finding in baseline.findings:
        if is_gone(finding.file):
            renamed[finding.weakness, finding.code_digest].append(finding.id)
    known = []
    for finding in report.findings:
        twins = renamed[finding.weakness, finding.code_digest]
        old = earlier.pop(finding.id if finding.id in earlier or not twins else twins.pop(), None)
        # A flaw that lost its login check is news, though its code is the same.
        if old and finding.severity >= old.severity:
            known.append(finding.id)
    for finding in report.uncertain:
        earlier.pop(finding.id, None)

    def gap_key(gap: Gap) -> tuple[str, str | None, str]:
        return gap.kind, None if is_gone(gap.file) else gap.file, gap.code_digest

    old_gaps = Counter(gap_key(gap) for gap in baseline.gaps if gap.kind in _LASTING_GAPS and gap.code_digest)
    known_gaps = []
    for gap in report.coverage.gaps:
        key = next((key for key in (gap_key(gap), (gap.kind, None, gap.code_digest)) if old_gaps[key]), None)
        if key:
            old_gaps[key] -= 1
            known_gaps.append(gap)

    doubtful = _files_in_doubt(report.coverage.gaps)

    def is_closed(finding: Finding) -> bool:
        if None in doubtful or (finding.decided_by != "static" and report.judge == "static"):
            return False
        files = {finding.file, *(step.file for step in finding.flow)}
        return all(is_gone(path) or (path in scanned and path not in doubtful) for path in files)

    closed = {finding.id for finding in earlier.values() if is_closed(finding)}.difference(standing)
    return Comparison(
        baseline.name,
        tuple(known),
        tuple(known_gaps),
        fixed=tuple(finding for finding in earlier.values() if finding.id in closed),
        carried=tuple(replace(f, status="carried") for f in earlier.values() if f.id not in closed),
    )


def _files_in_doubt(gaps: Sequence[Gap]) -> set[str | None]:
    """None stands for any file. An unjudged sink or a failed reducer hides no earlier finding."""
    return {gap.file for gap in gaps if gap.kind not in ("unjudged", "reduce_failure")}
