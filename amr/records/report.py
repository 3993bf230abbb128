"""The result of a scan. Its fields are the JSON report's, and every other format renders from it."""

from dataclasses import dataclass, field

from amr.records.coverage import Coverage
from amr.records.findings import Chain, Dismissal, Finding, Severity, Suppression
from amr.records.lanes import Probe, Retriaged
from amr.records.ownership import Ownership


@dataclass(frozen=True, slots=True)
class Tokens:
    input: int = 0
    output: int = 0


@dataclass(frozen=True, slots=True)
class Report:
    run_id: str
    profile: str
    repo_root: str
    base_commit: str | None
    incremental: bool
    judge: str
    executor: str
    scanned_files: int
    """Files that the selectors read, the dropped ones included."""
    dropped_files: int
    """Files that no selector could match."""
    signals: int
    shards: int
    worker_failures: int
    coverage: Coverage
    findings: tuple[Finding, ...]
    uncertain: tuple[Finding, ...]
    dismissed: tuple[Dismissal, ...]
    chains: tuple[Chain, ...]
    cost_usd: float | None
    tokens: Tokens
    duration_ms: int
    depth: str = "standard"
    severity_threshold: Severity = "P1"
    path_prefix: str = ""
    """The scanned root's path inside its git repository: empty, or ending in `/`."""
    suppressed: tuple[Suppression, ...] = ()
    fixed: tuple[Finding, ...] = ()
    """In the baseline, and gone from files that were fully analysed."""
    baseline: str | None = None
    """What the findings' `status` compares with."""
    notes: tuple[str, ...] = ()
    """What else a reader must know, such as a recorded decision that matches nothing."""
    ownership: Ownership = field(default_factory=Ownership)
    part: str = ""
    """Set when `amr report` has filtered it, such as `project=api/`."""
    retriaged: tuple[Retriaged, ...] = ()
    """What became of each result that `amr retriage` read."""
    probes: tuple[Probe, ...] = ()
    format_version: int = 1

    @property
    def candidates(self) -> tuple[Finding, ...]:
        """All that can be reviewed, in the queue's order."""
        return *self.findings, *self.uncertain, *(entry.finding for entry in self.suppressed)
