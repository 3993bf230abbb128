"""What a scan did not cover, and why."""

from dataclasses import dataclass, field
from typing import Literal

from amr.records.source import LineRange

GapKind = Literal[
    "parse_failure",
    "worker_failure",
    "reduce_failure",
    "unreadable",
    "unjudged",
    "limit",
    "budget",
    "cancelled",
]


@dataclass(frozen=True, slots=True)
class Gap:
    """Work that should have been done and was not. One gap makes a scan incomplete."""

    kind: GapKind
    detail: str
    file: str | None = None
    line_range: LineRange | None = None
    shard_id: str | None = None
    code_digest: str = ""
    """Of the file, so that a baseline can tell whether the code has changed."""
    known: bool = False
    """In the baseline, in unchanged code: reported, but it does not decide the exit code."""

    @property
    def order(self) -> tuple[str, LineRange, str, str, str]:
        return self.file or "", self.line_range or (0, 0), self.kind, self.shard_id or "", self.detail


@dataclass(frozen=True, slots=True)
class Skip:
    """A path that a named rule left out. A folder ends in `/`."""

    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Coverage:
    complete: bool
    skipped: dict[str, int] = field(default_factory=dict)
    """Paths left out, by reason."""
    deferred: dict[str, int] = field(default_factory=dict)
    """Signals left for a deeper scan or a model, by reason."""
    gaps: tuple[Gap, ...] = ()
    skipped_paths: tuple[Skip, ...] = ()
