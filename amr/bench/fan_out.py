"""One task a tree, on any executor."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from amr.bench.observation import Observation
from amr.bench.observe import Setup, observe
from amr.bench.saved import Saved
from amr.bench.trees import Content, Missing, Tree, read_content
from amr.errors import AmrError, TargetError
from amr.execute.choose import open_executor
from amr.execute.inline import InlineExecutor
from amr.execute.interface import Executor, Failure
from amr.records.options import ScanOptions

# The driver holds this much of the trees at once while it ships them to a cluster.
_WAVE_BYTES = 512 << 20

Observed = Iterator[tuple[Tree, Observation | Failure | Missing]]


def observe_all(trees: Sequence[Tree], setup: Setup, saved: Saved, jobs: int | None) -> Observed:
    # Largest first, so that no core is left alone with a large tree at the end.
    waiting = sorted(trees, key=lambda tree: -tree.size)
    if not waiting:
        return
    with _open(setup.options, jobs) as executor:
        if setup.judge:
            yield from _in_turn(trees, setup, saved, executor)
            return
        # The second pass contains a crash, and an exception, to the file that causes it.
        for contained in (False, True):
            again = []
            for wave in _waves(waiting, setup.options, jobs if executor.name == "ray" else None):
                for tree, result in _run(executor, replace(setup, contained=contained), wave):
                    if isinstance(result, Failure) and not contained:
                        again.append(tree)
                        continue
                    if isinstance(result, Observation) and not _lost_work(result):
                        saved.save(tree.key, result)
                    yield tree, result
            waiting = again


def _in_turn(trees: Sequence[Tree], setup: Setup, saved: Saved, executor: Executor) -> Observed:
    """With a model, a tree's shards run at once and the trees do not, so that one budget holds."""
    spent = False
    for tree in trees:
        try:
            result = None if spent else observe(setup, tree, executor)
        except (TargetError, OSError) as error:
            yield tree, Failure.of(error)
            continue
        if result is None or any(kind == "budget" for kind, _ in result.gaps):
            spent = True
            yield tree, Missing("the budget ran out: run it again, or raise --max-cost")
            continue
        if result.spend and not _lost_work(result):
            saved.save(tree.key, result)
        yield tree, result


def _open(options: ScanOptions, jobs: int | None) -> AbstractContextManager[Executor]:
    # On one machine Ray has no more cores than forked children have, and must start first.
    if options.executor != "ray" and not options.address:
        return nullcontext(InlineExecutor(jobs))
    return open_executor(options, 0)


def _lost_work(observation: Observation) -> bool:
    """The cause may pass, as a lack of memory does, so the next run must try again."""
    return any(kind in ("worker_failure", "reduce_failure", "unreadable") for kind, _ in observation.gaps)


def _waves(trees: Sequence[Tree], options: ScanOptions, most: int | None) -> Iterator[list[Tree]]:
    wave: list[Tree] = []
    size = 0
    for tree in trees:
        wave.append(tree)
        size += tree.size
        if len(wave) == most or (options.address and size >= _WAVE_BYTES):
            yield wave
            wave, size = [], 0
    if wave:
        yield wave


def _run(executor: Executor, setup: Setup, trees: Sequence[Tree]) -> Observed:
    items: list[tuple[Tree, Tree | Content]] = []
    for tree in trees:
        try:
            # A cluster's nodes see no checkout. Local workers read their own trees, in parallel.
            items.append(
                (tree, read_content(tree, setup.catalog.profile.walk) if setup.options.address else tree)
            )
        except (AmrError, OSError) as error:
            yield tree, Failure.of(error)
    for index, result in executor.run(_observe_or_fail, setup, [item for _, item in items]):
        yield items[index][0], result


def _observe_or_fail(setup: Setup, tree: Tree | Content) -> Observation | Failure:
    """An executor stops the run at an `AmrError`. Here that costs one tree."""
    try:
        return observe(setup, tree)
    except AmrError as error:
        return Failure.of(error)
