"""What became of the lanes' proposals, once they are judged and reduced."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from amr.records.findings import Dismissal, Finding
from amr.records.lanes import Placed, Probe, Retriaged


def with_yield(probes: Sequence[Probe], findings: Sequence[Finding]) -> tuple[Probe, ...]:
    counts = Counter(finding.selector_id for finding in findings if finding.gates)
    return tuple(probe if probe.rejection else replace(probe, findings=counts[probe.id]) for probe in probes)


def fates(
    placed: Sequence[Placed], findings: Sequence[Finding], dismissals: Sequence[Dismissal]
) -> Iterator[Retriaged]:
    """A result is kept if any of its signals is, and dismissed only if all are."""
    reported = {(f.file, f.line_range[0], f.weakness): f for f in findings} if placed else {}
    reasons = {(d.file, d.line, d.selector_id): d.reason for d in dismissals} if placed else {}
    for each in placed:
        found = [reported[key[:3]] for key in each.signals if key[:3] in reported]
        dismissed = [reasons.get((file, line, selector), "") for file, line, _, selector in each.signals]
        if found:
            best = min(found, key=lambda finding: finding.rank)
            outcome = "kept" if best.gates else "uncertain"
            yield replace(each.result, outcome=outcome, reason=best.root_cause, finding_id=best.id)
        elif dismissed and all(dismissed):
            yield replace(each.result, outcome="dismissed", reason=dismissed[0])
        else:
            yield each.result
