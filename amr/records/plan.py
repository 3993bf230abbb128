"""The work queue: signals packed into shards."""

from dataclasses import dataclass, field
from typing import Literal

from amr.records.signals import Signal
from amr.records.source import Excerpt

Depth = Literal["quick", "standard", "deep"]

MAX_LINE_CHARACTERS = 400
"""A longer line of an excerpt is cut to this length when it is sent."""
MAX_SHARD_TOKENS = 12_000
"""Only a shard with a single signal can be larger."""


@dataclass(frozen=True, slots=True)
class Shard:
    id: str
    tokens: int
    """An estimate for its excerpts and signals."""
    signals: tuple[Signal, ...]
    excerpts: tuple[Excerpt, ...]
    """All the code that a model is sent before it calls a tool."""

    @property
    def risk(self) -> float:
        return max(signal.risk for signal in self.signals)


@dataclass(frozen=True, slots=True)
class Plan:
    shards: tuple[Shard, ...]
    deferred: dict[str, int] = field(default_factory=dict)
    """Signals in no shard, by reason."""
    harmless: tuple[Signal, ...] = ()
    """Signals that need no judge: their value is constant, sanitized or unreachable."""

    @property
    def tokens(self) -> int:
        return sum(shard.tokens for shard in self.shards)
