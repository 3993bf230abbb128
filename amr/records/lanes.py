"""What the lanes beside the selectors proposed, and what became of it."""

from dataclasses import dataclass
from typing import Literal

from amr.records.coverage import Gap
from amr.records.findings import Dismissal, Finding, ShardOutcome
from amr.records.plan import Shard

SELECTORS = "selectors"
PROBES = "probes"
SOURCE_AGENT = "source-agent"
SAVED = "saved"

Fate = Literal["kept", "dismissed", "uncertain", "unlocatable"]


@dataclass(frozen=True, slots=True)
class Retriaged:
    """One result of the file that `amr retriage` read."""

    number: int
    """Its position in that file, from 1."""
    tool: str
    rule: str
    file: str
    line: int
    """Where its code is now; for an unlocatable result, where it was."""
    outcome: Fate
    reason: str
    finding_id: str | None = None


@dataclass(frozen=True, slots=True)
class Placed:
    """A saved result before judging. What becomes of its signals decides what becomes of it."""

    result: Retriaged
    """As it stands if none of them is reported or dismissed."""
    signals: tuple[tuple[str, int, str, str], ...] = ()
    """The file, line, class and selector of each."""
    cwe: str | None = None
    """The tool's own, for a result that fits none of the profile's classes."""


@dataclass(frozen=True, slots=True)
class Probe:
    """A selector or flow model that a model proposed, and its yield."""

    id: str
    language: str
    proposal: str
    """JSON."""
    rejection: str | None = None
    """The check that it failed."""
    signals: int = 0
    """Those that the built-in selectors lacked."""
    findings: int = 0


@dataclass(frozen=True, slots=True)
class Leads:
    """What a lane adds to a scan. Its shards go to the same judge as the plan's."""

    lane: str = ""
    shards: tuple[Shard, ...] = ()
    gaps: tuple[Gap, ...] = ()
    dismissed: tuple[Dismissal, ...] = ()
    undecided: tuple[Finding, ...] = ()
    """Uncertain findings that only a model could settle."""
    notes: tuple[str, ...] = ()
    probes: tuple[Probe, ...] = ()
    placed: tuple[Placed, ...] = ()

    @property
    def failed(self) -> bool:
        return ShardOutcome("", gaps=self.gaps).failed


@dataclass(frozen=True, slots=True)
class Attempt:
    """One model-written check, and how it did."""

    runner: str
    program: str
    attack: str
    benign: str
    problem: str | None
    """None if the check reproduced the finding."""
    output: str
    """Of the run that decided."""


@dataclass(frozen=True, slots=True)
class Reproduction:
    finding_id: str
    code_digest: str
    model: str
    reproduced: bool
    reason: str
    attempts: tuple[Attempt, ...]
