"""What judges and the reducer conclude."""

from dataclasses import dataclass
from typing import Literal

from amr.records.coverage import Gap
from amr.records.signals import SourceKind, Step
from amr.records.source import LineRange

Severity = Literal["P0", "P1", "P2"]
"""Sorts from most to least severe, so `min` picks the worst."""

Verdict = Literal["confirmed", "likely", "uncertain", "false_positive"]

Status = Literal["new", "known", "carried"]
"""`known`: in the baseline, so it does not gate. `carried`: from an earlier run, its files not analysed."""


@dataclass(frozen=True, slots=True)
class Snippet:
    """Masked lines around a finding."""

    first_line: int
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Cvss:
    vector: str
    score: float


@dataclass(frozen=True, slots=True)
class Challenge:
    """A skeptic's view. A refutation stands beside the verdict and deletes nothing."""

    refuted: bool
    reason: str
    model: str


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    """Made of the file, class, function name and code: never of line numbers or a model's words."""
    cwe: str
    file: str
    line_range: LineRange
    severity: Severity
    confidence: float
    verdict: Verdict
    title: str
    root_cause: str
    exploit_preconditions: tuple[str, ...]
    evidence: str
    flow: tuple[Step, ...]
    selector_id: str
    shard_id: str
    weakness: str
    fix: str
    columns: tuple[int, int]
    """In code points from 1: the start on the first line, and the exclusive end on the last."""
    snippet: Snippet
    decided_by: str
    """`static`, or the model's name."""
    lane: str = "selectors"
    project: str = ""
    in_test: bool = False
    source_kind: SourceKind | None = None
    other_paths: tuple[tuple[Step, ...], ...] = ()
    weak_checks: tuple[Step, ...] = ()
    grants: tuple[str, ...] = ()
    """What an attacker gains from it, in the words of the profile's chain rules."""
    requires: tuple[str, ...] = ()
    """What an attacker needs first, in the same words."""
    cvss: Cvss | None = None
    rank: int = 0
    """From 1, over all candidates of a scan."""
    skeptic: Challenge | None = None
    same_root_cause: tuple[str, ...] = ()
    """The ids of other findings that one fix would also close."""
    checks: tuple[str, ...] = ()
    """What the engine verified or changed, such as a quote or a cap on severity."""
    code_digest: str = ""
    """Of the enclosing function and the flow's lines. A rejection holds while this stays the same."""
    owners: tuple[str, ...] = ()
    """From CODEOWNERS."""
    status: Status = "new"
    reproduced: bool = False

    @property
    def gates(self) -> bool:
        return self.verdict in ("confirmed", "likely")


@dataclass(frozen=True, slots=True)
class Dismissal:
    file: str
    line: int
    selector_id: str
    reason: str
    decided_by: str
    traced: bool = False
    """The flow stage had found a path, so the dismissal overrules the engine."""


@dataclass(frozen=True, slots=True)
class Chain:
    chain_id: str
    member_finding_ids: tuple[str, ...]
    """In the order of the attack."""
    combined_severity: Severity
    narrative: str
    combined_preconditions: tuple[str, ...]
    status: Status = "new"


@dataclass(frozen=True, slots=True)
class Suppression:
    """A finding that a person set aside. It is listed, and does not gate."""

    finding: Finding
    by: Literal["review", "comment"]
    reason: str


@dataclass(frozen=True, slots=True)
class ShardOutcome:
    """Accounts for every signal of a shard: as a finding, a dismissal, a deferral or a gap."""

    shard_id: str
    findings: tuple[Finding, ...] = ()
    dismissals: tuple[Dismissal, ...] = ()
    gaps: tuple[Gap, ...] = ()
    deferred: int = 0
    """Hints that only a model can judge."""

    @property
    def failed(self) -> bool:
        """Running the shard again could end better."""
        return any(gap.kind in ("worker_failure", "budget", "cancelled") for gap in self.gaps)
