"""The map stage: one task a shard."""

from collections.abc import Iterator

from amr.catalog.catalog import Catalog
from amr.execute.interface import Executor, Failure
from amr.execute.retry import run_with_retries
from amr.judge.static import judge_statically
from amr.records.coverage import Gap
from amr.records.findings import ShardOutcome
from amr.records.plan import Plan, Shard
from amr.snapshot.snapshot import Snapshot


def map_shards(
    plan: Plan, snapshot: Snapshot, catalog: Catalog, executor: Executor
) -> Iterator[ShardOutcome]:
    for shard, result in run_with_retries(executor, judge_statically, (snapshot, catalog), plan.shards):
        yield failed(shard, result.detail) if isinstance(result, Failure) else result


def failed(shard: Shard, detail: str) -> ShardOutcome:
    """A gap for each file of the shard, so that a reader can tell which files were not judged."""
    files = dict.fromkeys(signal.file for signal in shard.signals)
    return ShardOutcome(
        shard.id, gaps=tuple(Gap("worker_failure", detail, file, None, shard.id) for file in files)
    )
