"""The plan stage: rank the signals, spend a budget of lines on the best, and pack them into shards."""

from collections.abc import Sequence
from dataclasses import replace

from amr.plan.depth import BUDGETS, Budget, Choice, choose
from amr.plan.folding import fold
from amr.plan.ranking import rank
from amr.plan.shards import pack
from amr.records.plan import Depth, Plan
from amr.records.signals import Signal
from amr.snapshot.snapshot import Snapshot

BELOW_DEPTH = "depth"
REDUNDANT = "beside-another"


def plan(signals: Sequence[Signal], snapshot: Snapshot, depth: Depth, batch_size: int) -> Plan:
    return plan_within(signals, snapshot, BUDGETS[depth], batch_size)


def plan_within(signals: Sequence[Signal], snapshot: Snapshot, budget: Budget, batch_size: int) -> Plan:
    """A plan at any point of the curve of reach against load."""
    ordered = sorted(signals, key=lambda signal: signal.order)
    open_signals = [signal for signal in ordered if not _is_harmless(signal)]
    risks = rank(open_signals, snapshot.files)
    chosen = choose(open_signals, risks, snapshot.files, budget)
    kept = fold(chosen)
    risk_of = dict(zip(map(id, open_signals), risks, strict=True))
    ranked = [Choice(replace(c.signal, risk=float(risk_of[id(c.signal)])), c.spans) for c in kept]
    deferred = {BELOW_DEPTH: len(open_signals) - len(chosen), REDUNDANT: len(chosen) - len(kept)}
    return Plan(
        pack(ranked, snapshot, batch_size),
        deferred={reason: count for reason, count in deferred.items() if count},
        harmless=tuple(filter(_is_harmless, ordered)),
    )


def _is_harmless(signal: Signal) -> bool:
    return signal.constant or (signal.flow is not None and signal.flow.outcome == "harmless")
