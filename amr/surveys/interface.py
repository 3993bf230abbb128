"""What a survey is given, and what it returns."""

from dataclasses import dataclass

from amr.catalog.profile import Profile
from amr.execute.interface import Executor
from amr.records.coverage import Gap
from amr.records.options import ScanOptions
from amr.records.signals import Signal
from amr.snapshot.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Site:
    snapshot: Snapshot
    profile: Profile
    executor: Executor
    options: ScanOptions


@dataclass(frozen=True, slots=True)
class Surveyed:
    signals: tuple[Signal, ...]
    """All that the plan is to have, not only the survey's own."""
    gaps: tuple[Gap, ...] = ()
