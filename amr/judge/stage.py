"""The map stage: one task a shard."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from amr.catalog.catalog import Catalog
from amr.execute.interface import Executor, Failure
from amr.execute.retry import run_with_retries
from amr.judge.static import judge_statically
from amr.records.coverage import Gap, GapKind
from amr.records.findings import ShardOutcome
from amr.records.plan import Plan, Shard
from amr.snapshot.snapshot import Snapshot

if TYPE_CHECKING:
    from amr.gateway.conversation import Model


def map_shards(
    plan: Plan, snapshot: Snapshot, catalog: Catalog, executor: Executor, model: Model | None = None
) -> Iterator[ShardOutcome]:
    """Yields each outcome as it ends. With a model, the riskiest shards get the budget first."""
    if model is None:
        results = run_with_retries(executor, judge_statically, (snapshot, catalog), plan.shards)
    else:
        from amr.judge.model import judge_with_model

        shards = sorted(plan.shards, key=lambda shard: -shard.risk)
        results = run_with_retries(
            executor, judge_with_model, (snapshot, catalog, model), shards, model.threads
        )
    for shard, result in results:
        yield failed(shard, result.detail) if isinstance(result, Failure) else result


def failed(shard: Shard, detail: str, kind: GapKind = "worker_failure") -> ShardOutcome:
    """A gap for each file of the shard, so that a reader can tell which files were not judged."""
    files = dict.fromkeys(signal.file for signal in shard.signals)
    return ShardOutcome(shard.id, gaps=tuple(Gap(kind, detail, file, None, shard.id) for file in files))
