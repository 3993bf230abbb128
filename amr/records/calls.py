"""Model calls as the gateway records them, and what it needs of the store."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class ModelCall:
    key: str
    """A hash of the model, endpoint and whole request, tool results included."""
    stage: str
    unit: str
    """The step within the stage: a shard's id, a finding's id or a batch's."""
    provider: str
    model: str
    request: str
    """JSON."""
    response: str
    """JSON: the reply's `text` and `tool_calls`, or a failure's `kind` and `detail`."""
    ok: bool
    """The model answered, if only to refuse, so asking again would pay twice."""
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    duration_ms: int


@dataclass(frozen=True, slots=True)
class Spend:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """None when a call had no known price."""


@dataclass(frozen=True, slots=True)
class Usage:
    input: int
    output: int
    cached: int = 0
    """The part of the input that the provider had cached."""
    stored: int = 0
    """The part that it added to its cache, which some providers charge more for."""


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars for a million tokens."""

    input: float
    output: float
    cached: float
    stored: float

    def of(self, usage: Usage) -> float:
        fresh = usage.input - usage.cached - usage.stored
        given = fresh * self.input + usage.cached * self.cached + usage.stored * self.stored
        return (given + usage.output * self.output) / 1e6


@dataclass(frozen=True, slots=True)
class StageEstimate:
    stage: str
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """None when the model's price is unknown."""


class Ledger(Protocol):
    """One run's durable record of calls. It is thread-safe, and can be pickled to the gateway actor."""

    def recall(self, key: str, stage: str, unit: str) -> str | None:
        """The response to an identical earlier request, if this run may reuse one."""

    def begin(self, key: str, reserved_usd: float) -> None:
        """Notes a request in flight, so that a crash cannot hide what it may have cost."""

    def record(self, call: ModelCall) -> None:
        """Ends the request that `begin` noted."""

    def discard(self, stage: str, unit: str) -> None:
        """The step's replies were unusable: keep them for the record, and never reuse them."""

    def spend(self) -> Spend:
        """Of the whole run, earlier attempts included."""

    def unsettled_usd(self) -> float:
        """What was reserved for requests that began and never ended."""

    def event(self, kind: str, detail: str) -> None:
        """Adds to the run's timeline: a `retry` or a `pause`."""

    def is_cancelled(self) -> bool: ...

    @property
    def replaying(self) -> bool:
        """No request may be sent. `recall` then also gives discarded responses."""
