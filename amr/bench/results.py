"""The benchmark's report. Its fields are the JSON's, and the other formats render from it."""

from dataclasses import dataclass, field
from typing import Literal

from amr.records.calls import Spend

Measure = Literal["reach", "pinpoint", "found"]
"""The measures that a case passes or fails."""

MEASURES: tuple[Measure, ...] = ("reach", "pinpoint", "found")


@dataclass(frozen=True, slots=True)
class Point:
    reach: bool
    pinpoint: bool
    load: float


@dataclass(frozen=True, slots=True)
class CaseScore:
    id: str
    repo: str
    language: str
    group: str
    weakness: str
    label: str
    """The first labelled place."""
    failure: str | None = None
    """Why the scan gave no result. The case then counts as a miss, and has no load or noise."""
    reach: bool = False
    pinpoint: bool = False
    found: bool = False
    load: float = 0
    source_lines: int = 0
    findings: int = 0
    gaps: dict[str, int] = field(default_factory=dict)
    credit: dict[Measure, tuple[str, ...]] = field(default_factory=dict)
    """The selectors that passed each measure."""
    why_missed: str = ""
    curve: dict[str, Point] = field(default_factory=dict)
    spend: Spend | None = None
    """What judging its tree took. None without a model."""


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float | None
    high: float | None
    """The ends of a 95% confidence interval; None where there are too few values to draw one."""
    n: int


@dataclass(frozen=True, slots=True)
class Summary:
    cases: int
    reach: Estimate
    load: Estimate | None
    pinpoint: Estimate
    found: Estimate
    noise: Estimate | None
    """None if no tree is small enough."""
    tokens: Estimate | None = None
    cost_usd: Estimate | None = None
    """This and `tokens` are means for one case. None without a model, or without its price."""


@dataclass(frozen=True, slots=True)
class SelectorScore:
    id: str
    signals: int
    """Those inside an excerpt."""
    findings: int
    load: float
    """Its part of the mean load. Selectors that share an excerpt split its lines."""
    own_load: float
    """The part that no other selector shares."""
    passes: dict[Measure, Estimate]
    """The share of all cases in which it passes each measure."""
    adds: dict[Measure, tuple[str, ...]]
    """The cases in which it alone does."""


@dataclass(frozen=True, slots=True)
class CurvePoint:
    name: str
    reach: float
    pinpoint: float
    load: float


@dataclass(frozen=True, slots=True)
class MissingCase:
    id: str
    repo: str
    reason: str


@dataclass(frozen=True, slots=True)
class Comparison:
    """Over the cases that both runs scored."""

    cases: int
    gained: dict[Measure, tuple[str, ...]]
    lost: dict[Measure, tuple[str, ...]]
    before: dict[str, Summary]
    after: dict[str, Summary]
    only_before: tuple[str, ...]
    only_after: tuple[str, ...]
    regressions: tuple[str, ...]
    """Why the run fails; empty if it passes."""


@dataclass(frozen=True, slots=True)
class Results:
    tool: str
    depth: str | None
    """None for another tool's results."""
    groups: dict[str, Summary]
    """By language group, and `all`."""
    languages: dict[str, Summary]
    classes: dict[str, Summary]
    selectors: tuple[SelectorScore, ...]
    curves: dict[str, tuple[CurvePoint, ...]]
    cases: tuple[CaseScore, ...]
    missing: tuple[MissingCase, ...]
    comparison: Comparison | None = None
    format_version: int = 1

    @property
    def failed(self) -> list[CaseScore]:
        return [case for case in self.cases if case.failure]

    @property
    def complete(self) -> bool:
        return not (self.missing or self.failed or any("worker_failure" in case.gaps for case in self.cases))
