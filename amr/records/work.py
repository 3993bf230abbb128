"""What the deterministic stages did. With the shards' outcomes, it is enough to build the report."""

from dataclasses import dataclass, field, replace

from amr.records.coverage import Gap, Skip
from amr.records.findings import Dismissal
from amr.records.lanes import Leads


@dataclass(frozen=True, slots=True)
class FileSummary:
    path: str
    lines: int
    size: int
    dropped: bool


@dataclass(frozen=True, slots=True)
class Work:
    root: str
    executor: str
    path_prefix: str = ""
    base_commit: str | None = None
    files: tuple[FileSummary, ...] = ()
    signals: int = 0
    shards: tuple[str, ...] = ()
    """Their ids."""
    deferred: dict[str, int] = field(default_factory=dict)
    dismissed: tuple[Dismissal, ...] = ()
    gaps: tuple[Gap, ...] = ()
    skips: tuple[Skip, ...] = ()
    leads: Leads = field(default_factory=Leads)
    """Of all lanes together, less the shards, gaps and dismissals that joined the fields above."""

    def with_leads(self, more: Leads) -> Work:
        known = self.leads
        return replace(
            self,
            signals=self.signals + len(more.undecided) + sum(len(shard.signals) for shard in more.shards),
            shards=self.shards + tuple(shard.id for shard in more.shards),
            dismissed=self.dismissed + more.dismissed,
            gaps=self.gaps + more.gaps,
            leads=Leads(
                undecided=known.undecided + more.undecided,
                notes=known.notes + more.notes,
                probes=known.probes + more.probes,
                placed=known.placed + more.placed,
            ),
        )
