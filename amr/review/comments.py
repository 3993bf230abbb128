"""Suppressions written in the scanned code. The tree is hostile, so they count only on request."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from amr.records.findings import Finding
from amr.snapshot.snapshot import Snapshot

_MARKER = re.compile(
    r"(?:#|//|/\*|<!--|--)[ \t]{0,8}amr: ?ignore\[(?P<rules>[\w., -]{1,200})\](?P<reason>.*)"
)
_COMMENT_END = ("*/", "*/}", "-->", "#}")


@dataclass(frozen=True, slots=True)
class Comment:
    finding: Finding
    reason: str
    """Empty if the author gave none, and then it does not count."""


def suppressing_comments(findings: Sequence[Finding], snapshot: Snapshot) -> Iterator[Comment]:
    """A comment covers the statement that it is in, or the one below if it has a line to itself."""
    read_lines = lru_cache(maxsize=1)(snapshot.lines)
    for finding in sorted(findings, key=lambda finding: finding.file):
        lines = read_lines(finding.file) if finding.file in snapshot.files else []
        first, last = finding.line_range
        for number in range(max(1, first - 1), min(last, len(lines)) + 1):
            line = lines[number - 1]
            marker = _MARKER.search(line)
            if marker is None or (number < first and line[: marker.start()].strip(" \t{")):
                continue
            rules = {rule.strip() for rule in marker["rules"].split(",")}
            if not rules.isdisjoint((finding.selector_id, finding.weakness, finding.cwe)):
                reason = marker["reason"].strip()
                for end in _COMMENT_END:
                    reason = reason.removesuffix(end)
                yield Comment(finding, reason.strip(" \t:-"))
                break
