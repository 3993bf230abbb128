"""Trying failed work again, the same way on every executor."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from amr.execute.interface import Executor, Failure

ATTEMPTS = 3


def run_with_retries[Context, Item, Result](
    executor: Executor,
    task: Callable[[Context, Item], Result],
    context: Context,
    items: Sequence[Item],
    threads: int = 0,
    attempts: int = ATTEMPTS,
) -> Iterator[tuple[Item, Result | Failure]]:
    """Reruns an item whose worker died. An exception would only be raised again, so it is final."""
    while items:
        attempts -= 1
        again = []
        for index, result in executor.run(task, context, items, threads):
            if attempts and isinstance(result, Failure) and result.crashed:
                again.append(items[index])
            else:
                yield items[index], result
        items = again
        # Threads die together. The last try gives each item a process, so that only the cause is lost.
        threads = threads if attempts > 1 else 0


def run_in_batches[Context, Item, Result](
    executor: Executor,
    task: Callable[[Context, Item], Result],
    context: Context,
    batches: Sequence[Sequence[Item]],
) -> Iterator[tuple[Item, Result | Failure]]:
    """Runs `task` on each item. A batch that fails is rerun item by item, to isolate the cause."""
    suspects: list[Item] = []
    for index, results in executor.run(partial(_each, task), context, batches):
        if isinstance(results, Failure):
            suspects += batches[index]
        else:
            yield from zip(batches[index], results, strict=True)
    yield from run_with_retries(executor, task, context, suspects, attempts=1)


def _each[Context, Item, Result](
    task: Callable[[Context, Item], Result], context: Context, batch: Sequence[Item]
) -> list[Result]:
    return [task(context, item) for item in batch]
