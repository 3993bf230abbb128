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
    severities = [finding.severity for finding in report.findings]
    severities += [chain.combined_severity for chain in report.chains]
    if any(severity <= threshold for severity in severities):
        return Exit.FINDINGS
    return Exit.CLEAN if report.coverage.complete else Exit.INCOMPLETE
