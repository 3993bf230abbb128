"""What every format says, as plain text. Each renderer escapes it in its own way."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass

from amr.gate import Exit, gate
from amr.records.coverage import Gap
from amr.records.findings import Chain, Finding, Severity
from amr.records.lanes import Probe
from amr.records.report import Report
from amr.records.signals import Step
from amr.records.source import LineRange

_FEWEST_FOR_AN_OVERVIEW = 4


@dataclass(frozen=True, slots=True)
class Listing:
    """A titled list that follows the findings. Each row is a place, perhaps empty, and a remark."""

    title: str
    rows: list[tuple[str, str]]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def place(file: str, line_range: LineRange | None) -> str:
    return f"{file}:{line_range[0]}" if line_range else file


def place_of(finding: Finding) -> str:
    return place(finding.file, finding.line_range)


def dollars(cost: float | None) -> str:
    if cost is None:
        return "unknown"
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def duration(milliseconds: float) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{milliseconds / 1000:.1f} s"


def headline(report: Report, threshold: Severity) -> str:
    """The outcome that the exit code stands for, and whether the scan was complete."""
    new = "new " if report.baseline else ""
    bar = "P0" if threshold == "P0" else f"{threshold} or above"
    gaps = counted(len(report.coverage.gaps), "gap")
    outcome = gate(report, threshold)
    if outcome == Exit.INCOMPLETE:
        return f"Incomplete: {gaps} in coverage. No {new}finding at {bar} in what was covered."
    if outcome == Exit.FINDINGS:
        coverage = "" if report.coverage.complete else f" Coverage is incomplete: {gaps}."
        return f"Failed: {new}findings at {bar}.{coverage}"
    coverage = "" if report.coverage.complete else f" Coverage is incomplete: {gaps} known from the baseline."
    return f"Passed: no {new}finding at {bar}.{coverage}"


def tally(report: Report) -> str:
    severities = sorted(Counter(finding.severity for finding in report.findings).items())
    split = ", ".join(f"{number:,} {severity}" for severity, number in severities)
    parts = [counted(len(report.findings), "finding") + (f" ({split})" if split else "")]
    if report.chains:
        parts.append(counted(len(report.chains), "attack chain"))
    statuses = Counter(finding.status for finding in report.findings)
    others = {
        "new": statuses["new"] if report.baseline else 0,
        "known": statuses["known"],
        "carried": statuses["carried"],
        "fixed": len(report.fixed),
        "uncertain": len(report.uncertain),
        "suppressed": len(report.suppressed),
    }
    return ", ".join(parts + [f"{number:,} {name}" for name, number in others.items() if number]) + "."


def overview(report: Report) -> list[tuple[Severity, str, list[Finding]]]:
    """Findings by severity and title, worst first. Empty for a report that is short enough without it."""
    groups = defaultdict(list)
    for finding in report.findings if len(report.findings) >= _FEWEST_FOR_AN_OVERVIEW else ():
        groups[finding.severity, finding.title].append(finding)
    return sorted(((*key, members) for key, members in groups.items()), key=lambda group: group[0])


def work_done(report: Report) -> str:
    text = (
        f"Scanned {counted(report.scanned_files, 'file')} in {duration(report.duration_ms)}: "
        f"{counted(report.signals, 'signal')}, {len(report.dismissed):,} dismissed. Judge: {report.judge}."
    )
    if report.tokens.input or report.tokens.output or report.cost_usd:
        text += (
            f" Tokens: {report.tokens.input:,} in, {report.tokens.output:,} out."
            f" Cost: {dollars(report.cost_usd)}."
        )
    if outcomes := Counter(result.outcome for result in report.retriaged):
        split = ", ".join(f"{number:,} {outcome}" for outcome, number in sorted(outcomes.items()))
        text += f" Re-triaged {counted(len(report.retriaged), 'result')}: {split}."
    if report.part:
        text += f" This part of the report has only {report.part}."
    return f"{text} Compared with {report.baseline}." if report.baseline else text


def left_out(report: Report) -> str:
    """Counts by reason. Nothing skipped or deferred is worth saying too."""
    parts = []
    for label, reasons in (
        ("Skipped paths", report.coverage.skipped),
        ("Deferred signals", report.coverage.deferred),
    ):
        counts = ", ".join(f"{number:,} {reason}" for reason, number in reasons.items())
        parts.append(f"{label}: {counts or 'none'}.")
    return " ".join(parts)


def labels(finding: Finding, compared: bool = False) -> list[str]:
    """Short facts that sit beside the title. `compared` says that there was a baseline."""
    facts = [finding.cwe, f"{finding.verdict} ({finding.confidence:.0%})"]
    if finding.cvss:
        facts.append(f"CVSS {finding.cvss.score:.1f}")
    if compared or finding.status != "new":
        facts.append(finding.status)
    if finding.reproduced:
        facts.append("reproduced")
    if finding.in_test:
        facts.append("test code")
    return facts


def paths(finding: Finding) -> Iterator[tuple[str, tuple[Step, ...]]]:
    if finding.flow:
        yield "Flow", finding.flow
    for path in finding.other_paths:
        yield "Other path", path
    if finding.weak_checks:
        yield "Weak checks", finding.weak_checks


def skeptic_view(finding: Finding) -> str:
    if not finding.skeptic:
        return ""
    stance = "disputes" if finding.skeptic.refuted else "could not refute"
    return f"{finding.skeptic.model} {stance} it: {finding.skeptic.reason}"


def facts(finding: Finding) -> list[tuple[str, str]]:
    """Labelled sentences that follow the code and the flow."""
    rows = [
        *(("Needs", precondition) for precondition in finding.exploit_preconditions),
        ("Skeptic", skeptic_view(finding)),
        ("Checked", "; ".join(finding.checks)),
        ("CVSS", finding.cvss.vector if finding.cvss else ""),
        ("Owners", ", ".join(finding.owners)),
        ("Same cause", ", ".join(finding.same_root_cause)),
        ("Fix", finding.fix),
    ]
    return [(label, text) for label, text in rows if text]


def provenance(finding: Finding) -> str:
    lane = "" if finding.lane == "selectors" else f" in the {finding.lane} lane"
    project = f", project {finding.project}" if finding.project else ""
    return f"{finding.id}, from {finding.selector_id}{lane}, judge {finding.decided_by}{project}"


def chains_with_members(report: Report) -> Iterator[tuple[Chain, list[Finding]]]:
    by_id = {finding.id: finding for finding in report.candidates}
    for chain in report.chains:
        yield chain, [by_id[member] for member in chain.member_finding_ids if member in by_id]


def chain_title(members: list[Finding]) -> str:
    return "Attack chain: " + ", then ".join(member.title for member in members)


def gap_row(gap: Gap) -> tuple[str, str]:
    where = place(gap.file, gap.line_range) if gap.file else f"shard {gap.shard_id}" if gap.shard_id else ""
    return where, gap.detail + (" (known from the baseline)" if gap.known else "")


def set_aside(report: Report) -> list[Listing]:
    """What is no open finding, and a reader should still see."""
    listings = [
        Listing(
            "Suppressed",
            [(place_of(s.finding), f"{s.finding.title}, by {s.by}: {s.reason}") for s in report.suppressed],
        ),
        Listing("Fixed", [(place_of(f), f"{f.severity} {f.title}") for f in report.fixed]),
        Listing(
            "Traced flows that a model dismissed",
            [
                (f"{d.file}:{d.line}", f"{d.selector_id}, by {d.decided_by}: {d.reason}")
                for d in report.dismissed
                if d.traced
            ],
        ),
        *_retriaged(report),
        Listing("Probes", [(probe.id, _yield_of(probe)) for probe in report.probes]),
        Listing("Notes", [("", note) for note in report.notes]),
    ]
    return [listing for listing in listings if listing.rows]


def _retriaged(report: Report) -> list[Listing]:
    """The kept results are findings already."""
    groups = defaultdict(list)
    for result in report.retriaged:
        if result.outcome != "kept":
            groups[result.outcome].append((f"{result.file}:{result.line}", f"{result.rule}: {result.reason}"))
    return [Listing(f"Re-triaged: {outcome}", rows) for outcome, rows in sorted(groups.items())]


def _yield_of(probe: Probe) -> str:
    if probe.rejection:
        return f"rejected: {probe.rejection}"
    return f"{counted(probe.signals, 'signal')}, {counted(probe.findings, 'finding')}"


def skipped(report: Report, leaving_out: Container[str] = ()) -> list[Listing]:
    groups = defaultdict(list)
    for skip in report.coverage.skipped_paths:
        if skip.reason not in leaving_out:
            groups[skip.reason].append((skip.path, ""))
    return [Listing(f"Skipped: {reason}", rows) for reason, rows in sorted(groups.items())]


def gaps(report: Report) -> list[Listing]:
    groups = defaultdict(list)
    for gap in report.coverage.gaps:
        groups[gap.kind].append(gap_row(gap))
    return [Listing(f"Not covered: {kind}", rows) for kind, rows in sorted(groups.items())]
