"""What a lane is given, and how its signals join the one stream of candidates."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from amr.catalog.catalog import Catalog
from amr.execute.interface import Executor
from amr.plan.depth import Choice
from amr.plan.shards import pack
from amr.plan.spans import Span
from amr.plan.windows import WIDE, window
from amr.records.options import ScanOptions
from amr.records.plan import Plan, Shard
from amr.records.signals import Signal
from amr.snapshot.snapshot import Snapshot

_LINES_AROUND_A_RELATED_PLACE = 4


@dataclass(frozen=True, slots=True)
class Ground:
    """A tree that the deterministic stages have been over."""

    snapshot: Snapshot
    signals: Sequence[Signal]
    plan: Plan
    catalog: Catalog
    executor: Executor
    options: ScanOptions

    def shards_of(
        self, signals: Iterable[Signal], related: Mapping[str, Sequence[Span]] | None = None
    ) -> tuple[Shard, ...]:
        """Depth defers none of these. `related` names more places to show, by the signal's id."""
        files = self.snapshot.files

        def choice(signal: Signal) -> Choice:
            margin = _LINES_AROUND_A_RELATED_PLACE
            more = [
                (path, max(1, first - margin), min(files[path].lines, last + margin))
                for path, first, last in (related or {}).get(signal.id, ())
            ]
            return Choice(signal, [*window(signal, WIDE, files), *more])

        ordered = sorted(signals, key=lambda signal: signal.order)
        return pack(list(map(choice, ordered)), self.snapshot, self.options.batch_size)
