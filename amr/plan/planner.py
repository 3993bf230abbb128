"""The plan stage: rank the signals, spend a budget of lines on the best, and pack them into shards."""

from collections.abc import Sequence

from amr.plan.depth import BUDGETS, Budget, choose
from amr.plan.ranking import rank
from amr.plan.shards import pack
from amr.records.plan import Depth, Plan
from amr.records.signals import Signal
from amr.snapshot.snapshot import Snapshot

BELOW_DEPTH = "depth"


def plan(signals: Sequence[Signal], snapshot: Snapshot, depth: Depth, batch_size: int) -> Plan:
    return plan_within(signals, snapshot, BUDGETS[depth], batch_size)


def plan_within(signals: Sequence[Signal], snapshot: Snapshot, budget: Budget, batch_size: int) -> Plan:
    """A plan at any point of the curve of reach against load."""
    ordered = sorted(signals, key=lambda signal: signal.order)
    ranked = rank([signal for signal in ordered if not _is_harmless(signal)], snapshot.files)
    choices = choose(ranked, snapshot.files, budget)
    left_out = len(ranked) - len(choices)
    return Plan(
        pack(choices, snapshot, batch_size),
        deferred={BELOW_DEPTH: left_out} if left_out else {},
        harmless=tuple(filter(_is_harmless, ordered)),
    )


def _is_harmless(signal: Signal) -> bool:
    return signal.constant or (signal.flow is not None and signal.flow.outcome == "harmless")
