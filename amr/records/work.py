"""What the deterministic stages did. With the shards' outcomes, it is enough to build the report."""

from dataclasses import dataclass, field

from amr.records.coverage import Gap, Skip
from amr.records.findings import Dismissal


@dataclass(frozen=True, slots=True)
class FileSummary:
    path: str
    lines: int
    size: int
    dropped: bool


@dataclass(frozen=True, slots=True)
class Work:
    root: str
    executor: str
    path_prefix: str = ""
    base_commit: str | None = None
    files: tuple[FileSummary, ...] = ()
    signals: int = 0
    shards: tuple[str, ...] = ()
    """Their ids."""
    deferred: dict[str, int] = field(default_factory=dict)
    dismissed: tuple[Dismissal, ...] = ()
    gaps: tuple[Gap, ...] = ()
    skips: tuple[Skip, ...] = ()
