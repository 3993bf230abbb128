"""The flow stage."""

from collections.abc import Sequence
from dataclasses import dataclass

from amr.catalog.catalog import Catalog
from amr.execute.interface import Executor
from amr.records.coverage import Gap
from amr.records.signals import Signal
from amr.snapshot.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Traced:
    signals: tuple[Signal, ...]
    gaps: tuple[Gap, ...]


def trace(signals: Sequence[Signal], snapshot: Snapshot, catalog: Catalog, executor: Executor) -> Traced:
    return Traced(tuple(signals), ())
