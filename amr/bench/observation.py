"""What a tool did on one tree. It knows nothing of labels, so cases share it and it can be stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from amr.records.calls import Spend
from amr.records.coverage import Gap
from amr.records.findings import Finding


class Judged(NamedTuple):
    findings: Sequence[Finding]
    gaps: Sequence[Gap]
    spend: Spend | None = None


class Span(NamedTuple):
    file: str
    start: int
    end: int


class SentExcerpt(NamedTuple):
    span: Span
    source_lines: int
    """Its source lines that no earlier excerpt holds."""
    selectors: tuple[str, ...]
    """Those with a signal or a flow step in it."""


class SeenSignal(NamedTuple):
    file: str
    line: int
    selector: str
    detail: str
    """Its role, risk and flow, to explain a miss."""


class SeenFinding(NamedTuple):
    selector: str
    places: tuple[Span, ...]
    """Its own lines, then the steps of its flow."""


@dataclass(frozen=True, slots=True)
class Cut:
    """One point on the curve of reach against load."""

    excerpts: tuple[SentExcerpt, ...]
    signals: tuple[int, ...]
    """Indexes of the signals that lie inside an excerpt."""


@dataclass(frozen=True, slots=True)
class Observation:
    source_lines: int
    signals: tuple[SeenSignal, ...]
    cuts: dict[str, Cut]
    """By the name of the point, the depths among them."""
    findings: tuple[SeenFinding, ...]
    skips: dict[str, str] = field(default_factory=dict)
    """The reason, by path. A folder ends in `/`."""
    gaps: tuple[tuple[str, str], ...] = ()
    """The kind and file of each."""
    cpu_seconds: float = 0
    spend: Spend | None = None
    """None without a model."""
