"""What a scan would take. Its fields are those of `--dry-run --format json`."""

from collections.abc import Sequence
from dataclasses import dataclass

from amr.records.calls import StageEstimate
from amr.records.coverage import Gap
from amr.records.report import Tokens
from amr.records.work import Work


@dataclass(frozen=True, slots=True)
class DryRun:
    run_id: str
    repo_root: str
    scanned_files: int
    signals: int
    shards: int
    deferred: dict[str, int]
    gaps: tuple[Gap, ...]
    stages: tuple[StageEstimate, ...]
    calls: int
    tokens: Tokens
    cost_usd: float | None
    """None when a model's price is unknown."""
    dry_run: bool = True

    @classmethod
    def of(cls, run_id: str, work: Work, stages: Sequence[StageEstimate]) -> DryRun:
        costs = [stage.cost_usd for stage in stages if stage.cost_usd is not None]
        return cls(
            run_id=run_id,
            repo_root=work.root,
            scanned_files=len(work.files),
            signals=work.signals,
            shards=len(work.shards),
            deferred=work.deferred,
            gaps=work.gaps,
            stages=tuple(stages),
            calls=sum(stage.calls for stage in stages),
            tokens=Tokens(sum(s.input_tokens for s in stages), sum(s.output_tokens for s in stages)),
            cost_usd=round(sum(costs), 6) if len(costs) == len(stages) else None,
        )
