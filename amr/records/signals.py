"""Signals: places that a selector or another lane wants judged, and what the flow stage learnt of them."""

from dataclasses import dataclass
from typing import Literal

from amr.records.source import ByteRange, LineRange, digest

Role = Literal["sink", "flaw", "hint"]
"""A sink is dangerous if untrusted data reaches it, a flaw is wrong as it stands, a hint needs a model."""

FlowOutcome = Literal["found", "none", "harmless", "incomplete"]
"""`none`: no source was found. `harmless`: shown constant, sanitized or dead. `incomplete`: hit a bound."""

SourceKind = Literal["remote", "library", "local"]


@dataclass(frozen=True, slots=True)
class Step:
    file: str
    line: int
    label: str
    """Why the line matters. It never quotes a string literal, which could be a secret."""
    code: str = ""
    """The masked line, filled in when the step goes into a finding."""


@dataclass(frozen=True, slots=True)
class Flow:
    outcome: FlowOutcome
    reason: str = ""
    source_kind: SourceKind | None = None
    steps: tuple[Step, ...] = ()
    """The shortest path, from the source to the sink."""
    other_paths: tuple[tuple[Step, ...], ...] = ()
    weak_checks: tuple[Step, ...] = ()
    """Sanitizers and guards on the way; each label says why it falls short."""
    authenticated: bool = False
    """Every route that feeds the sink is behind a login check."""
    assumed: bool = False
    """The path crosses a call that was guessed at, or the sink is known by its method name alone."""


@dataclass(frozen=True, slots=True)
class Signal:
    file: str
    line: int
    end_line: int
    byte_range: ByteRange
    selector_id: str
    evidence: str
    """The matched code, masked and cut to a readable length."""
    role: Role
    weakness: str
    """The id of a class in the profile."""
    risk: float
    """From 0 to 100: the selector's prior, which the planner refines."""
    scope: LineRange
    """The enclosing function, or the match itself outside one."""
    scope_name: str = ""
    value_range: ByteRange | None = None
    """The expression that a query selector captured as `@value`."""
    constant: bool = False
    """That expression is a literal."""
    flow: Flow | None = None
    """None where there is no flow analysis."""
    lane: str = "selectors"
    note: str = ""
    """What the lane wants the judge to know, such as another tool's message."""
    title: str = ""
    """For a finding here, in place of its class's."""

    @property
    def id(self) -> str:
        """Unique within a scan."""
        return digest(self.file, self.selector_id, str(self.byte_range))[:12]

    @property
    def order(self) -> tuple[str, ByteRange, str]:
        return self.file, self.byte_range, self.selector_id

    def public(self) -> dict[str, object]:
        """The record that `amr signals` and `amr plan` print."""
        return {
            "file": self.file,
            "line": self.line,
            "byte_range": self.byte_range,
            "selector_id": self.selector_id,
            "evidence": self.evidence,
        }
