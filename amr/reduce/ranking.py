"""The order of a report: every candidate gets a rank from 1 to N."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from amr.records.findings import Finding
from amr.reduce.merge import strength


def rank(findings: Iterable[Finding], levels: Mapping[str, int]) -> list[Finding]:
    """A model's levels order findings within a severity. One that has no level is never pushed down."""

    def urgency(finding: Finding) -> tuple[object, ...]:
        return (
            not finding.gates,
            finding.severity,
            finding.in_test,
            finding.skeptic is not None and finding.skeptic.refuted,
            levels.get(finding.id, 0),
            -(finding.cvss.score if finding.cvss else 0),
            finding.verdict != "confirmed",
            not finding.flow,
            strength(finding),
        )

    return [replace(finding, rank=number) for number, finding in enumerate(sorted(findings, key=urgency), 1)]
