"""Merging findings by structure, and giving each an id of its own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from amr.records.findings import Finding
from amr.records.source import digest


def strength(finding: Finding) -> tuple[bool, str, float, str, tuple[int, int], str]:
    """Sorts the finding that a reviewer should see first to the front."""
    return (
        not finding.gates,
        finding.severity,
        -finding.confidence,
        finding.file,
        finding.line_range,
        finding.id,
    )


def merge(findings: Iterable[Finding]) -> list[Finding]:
    """One sink and class is one finding."""
    merged: dict[tuple[str, int, str], Finding] = {}
    for finding in sorted(findings, key=lambda f: (strength(f), f.columns, f.selector_id, f.shard_id)):
        key = finding.file, finding.line_range[0], finding.weakness
        kept = merged.setdefault(key, finding)
        if kept is not finding:
            note = f"merged with a finding of {finding.selector_id} on the same line"
            merged[key] = replace(
                kept,
                grants=tuple(sorted({*kept.grants, *finding.grants})),
                checks=tuple(dict.fromkeys([*kept.checks, note])),
            )
    seen: Counter[str] = Counter()
    distinct = []
    # Identical code in one function is told apart by its order, so that a copied flaw is a new one.
    for _, finding in sorted(merged.items()):
        copies = seen[finding.id]
        seen[finding.id] += 1
        distinct.append(replace(finding, id=digest(finding.id, str(copies))[:16]) if copies else finding)
    return sorted(distinct, key=strength)
