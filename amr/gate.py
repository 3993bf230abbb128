"""From a report to an exit code."""

from enum import IntEnum

from amr.records.findings import Severity
from amr.records.report import Report


class Exit(IntEnum):
    CLEAN = 0
    COULD_NOT_RUN = 1
    FINDINGS = 2
    INCOMPLETE = 3


def gate(report: Report, threshold: Severity) -> Exit:
    """Against a baseline, only what is new counts."""
    severities = [finding.severity for finding in report.findings if finding.status == "new"]
    severities += [chain.combined_severity for chain in report.chains if chain.status == "new"]
    if any(severity <= threshold for severity in severities):
        return Exit.FINDINGS
    return Exit.CLEAN if all(gap.known for gap in report.coverage.gaps) else Exit.INCOMPLETE
