"""What became of the lanes' proposals, once they are judged and reduced."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from amr.records.findings import Dismissal, Finding, ShardOutcome
from amr.records.lanes import Fate, Placed, Probe, Retriaged


def with_yield(probes: Sequence[Probe], findings: Sequence[Finding]) -> tuple[Probe, ...]:
    counts = Counter(finding.selector_id for finding in findings if finding.gates)
    return tuple(probe if probe.rejection else replace(probe, findings=counts[probe.id]) for probe in probes)


def within(placed: Sequence[Placed], outcomes: Sequence[ShardOutcome]) -> Iterator[ShardOutcome]:
    """A retriage reports the saved results alone. What else a model saw is listed, and does not gate."""
    subjects = {key[:3]: each for each in reversed(placed) for key in each.signals}
    for outcome in outcomes:
        findings, dismissals = [], list(outcome.dismissals)
        for finding in outcome.findings:
            line = finding.line_range[0]
            if (subject := subjects.get((finding.file, line, finding.weakness))) is None:
                reason = f"not one of the saved results, so left to `amr scan`: {finding.root_cause}"
                dismissals.append(Dismissal(finding.file, line, finding.selector_id, reason, "engine"))
            elif subject.cwe:
                findings.append(replace(finding, cwe=subject.cwe, title=subject.result.rule))
            else:
                findings.append(finding)
        yield replace(outcome, findings=tuple(findings), dismissals=tuple(dismissals))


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
            outcome: Fate = "kept" if best.gates else "uncertain"
            yield replace(each.result, outcome=outcome, reason=best.root_cause, finding_id=best.id)
        elif dismissed and all(dismissed):
            yield replace(each.result, outcome="dismissed", reason=dismissed[0])
        else:
            yield each.result
