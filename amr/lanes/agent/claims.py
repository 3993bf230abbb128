"""The source agent's candidates. Each stands or falls by whether its quotes are in the code."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from amr.catalog.profile import Profile
from amr.gateway.replies import InvalidReplyError, Listed, Prose, Shape, validate
from amr.judge.quotes import Quote, QuoteChecker, signal_at
from amr.judge.tools import ReadScope
from amr.lanes.exploring import Reading
from amr.lanes.graph import owner_of
from amr.plan.spans import Span
from amr.records.findings import Dismissal
from amr.records.lanes import SOURCE_AGENT
from amr.records.signals import Signal

MAX_CLAIMS = 25
"""For one area."""
_RISK = 60
_MAX_RELATED_LINES = 30
_MAX_ECHO = 200


class _Claim(Shape):
    weakness: str = Field(alias="class")
    claim: Prose
    evidence: Annotated[tuple[Quote, ...], Listed] = Field(min_length=1, max_length=8)


class Claims(Shape):
    candidates: list[Any]
    more: bool = False


@dataclass(frozen=True, slots=True)
class Lead:
    signal: Signal
    related: tuple[Span, ...]


class ClaimSheet:
    """Collects one area's candidates, over all of its rounds and corrections."""

    def __init__(self, reading: Reading, profile: Profile) -> None:
        self._reading = reading
        self._profile = profile
        self._quotes = QuoteChecker(reading.snapshot, ReadScope(reading.snapshot))
        self.leads: dict[str, Lead] = {}
        self.rejected: dict[str, Dismissal] = {}
        """By the claim's words, so that a corrected claim is no longer listed."""
        self.overflowed = False

    def review(self, reply: Claims) -> list[str]:
        problems = []
        self.overflowed |= len(reply.candidates) > MAX_CLAIMS
        for number, raw in enumerate(reply.candidates[:MAX_CLAIMS], 1):
            words = str(raw.get("claim", raw) if isinstance(raw, dict) else raw)
            try:
                lead = self._lead(validate(raw, _Claim))
            except InvalidReplyError as error:
                problems.append(f"candidate {number}: {error}")
                self.rejected[words] = _rejection(raw, f"{error}. It claimed: {words[:_MAX_ECHO]}")
                continue
            self.rejected.pop(words, None)
            if len(self.leads) < MAX_CLAIMS:
                self.leads.setdefault(lead.signal.id, lead)
            self.overflowed |= lead.signal.id not in self.leads
        return problems

    def _lead(self, claim: _Claim) -> Lead:
        weakness = claim.weakness.strip().lower()
        if weakness not in self._profile.classes:
            raise InvalidReplyError("`class` is not one of the listed classes")
        first, *others = map(self._quotes.locate, claim.evidence)
        signal = signal_at(self._reading.snapshot, first, weakness, f"agent.{weakness}", SOURCE_AGENT)
        if function := owner_of(self._reading.index, signal.file, signal.line):
            signal = replace(signal, scope=function.lines, scope_name=function.name)
        related = tuple(
            (
                place.file,
                place.line_range[0],
                min(place.line_range[1], place.line_range[0] + _MAX_RELATED_LINES),
            )
            for place in others
        )
        return Lead(replace(signal, risk=_RISK, note=f"Another reviewer claims: {claim.claim}"), related)


def _rejection(raw: object, reason: str) -> Dismissal:
    """It has the place that the model gave, which need not exist."""
    evidence = raw.get("evidence") if isinstance(raw, dict) else None
    quote = evidence[0] if isinstance(evidence, list) and evidence else evidence
    quote = quote if isinstance(quote, dict) else {}
    line = quote.get("line")
    line = int(line) if isinstance(line, int) and 0 < line < 1 << 31 else 1
    return Dismissal(str(quote.get("file", ""))[:_MAX_ECHO], line, "agent", f"rejected: {reason}", "engine")
