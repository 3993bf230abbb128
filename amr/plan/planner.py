"""Signals into bounded shards."""

from collections.abc import Sequence
from itertools import groupby

from amr.records.plan import Depth, Plan, Shard
from amr.records.signals import Signal
from amr.records.source import Excerpt, digest
from amr.snapshot.snapshot import Snapshot


def plan(signals: Sequence[Signal], snapshot: Snapshot, depth: Depth, batch_size: int) -> Plan:
    harmless = [s for s in signals if s.constant or (s.flow and s.flow.outcome == "harmless")]
    kept = sorted(set(signals) - set(harmless), key=lambda signal: signal.order)
    shards = []
    for path, group in groupby(kept, lambda signal: signal.file):
        found = list(group)
        for start in range(0, len(found), batch_size):
            batch = tuple(found[start : start + batch_size])
            excerpts = tuple(Excerpt(path, scope) for scope in sorted({signal.scope for signal in batch}))
            tokens = sum(10 * (e.line_range[1] - e.line_range[0] + 1) for e in excerpts)
            shards.append(Shard(digest(*(signal.id for signal in batch))[:12], tokens, batch, excerpts))
    return Plan(tuple(shards), harmless=tuple(harmless))
