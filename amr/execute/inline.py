"""The executor for scans that would end before Ray had started."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from amr.errors import AmrError
from amr.execute.guard import attempt, attempt_or_die
from amr.execute.interface import CRASH, Block, Failure, LocalBlock


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InlineExecutor:
    name = "inline"

    def __init__(self, cores: int | None = None) -> None:
        self._cores = cores or usable_cores()

    def store(self, data: bytes) -> Block:
        return LocalBlock(data)

    def run[Context, Item, Result](
        self,
        task: Callable[[Context, Item], Result],
        context: Context,
        items: Sequence[Item],
        threads: int = 0,
    ) -> Iterator[tuple[int, Result | Failure]]:
        if threads:
            results = _in_threads(lambda index: attempt(task, context, items[index]), len(items), threads)
        else:
            results = _in_children(
                lambda index: attempt_or_die(task, context, items[index]), len(items), self._cores
            )
        for index, result in results:
            if isinstance(result, AmrError):
                raise result
            yield index, result

    def service[**Arguments, Service](
        self, factory: Callable[Arguments, Service], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Service:
        return factory(*args, **kwargs)


def _in_threads[Result](
    work: Callable[[int], Result | Failure | AmrError], count: int, threads: int
) -> Iterator[tuple[int, Result | Failure | AmrError]]:
    pool = ThreadPoolExecutor(threads)
    try:
        futures = {pool.submit(work, index): index for index in range(count)}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _in_children[Result](
    work: Callable[[int], Result | Failure | AmrError], count: int, cores: int
) -> Iterator[tuple[int, Result | Failure | AmrError]]:
    """Forked children inherit the snapshot for free. Unlike in a process pool, a death costs one item."""
    waiting = deque(range(count))
    children: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, int] = {}

    def assign(pipe: Connection) -> None:
        busy[pipe] = waiting.popleft()
        try:
            pipe.send(busy[pipe])
        except OSError:
            children[pipe].kill()

    try:
        while waiting or busy:
            while waiting and len(busy) < cores:
                pipe, child_end = multiprocessing.Pipe()
                inherited = [pipe, *children]
                children[pipe] = multiprocessing.get_context("fork").Process(
                    target=_serve, args=(work, child_end, inherited)
                )
                children[pipe].start()
                child_end.close()
                assign(pipe)
            ready = wait(list(busy))
            for pipe in [pipe for pipe in busy if pipe in ready]:
                index = busy.pop(pipe)
                try:
                    result = pipe.recv()
                except EOFError, OSError:
                    result = CRASH
                    _stop(pipe, children.pop(pipe))
                else:
                    if waiting:
                        assign(pipe)
                yield index, result
    finally:
        for pipe, child in children.items():
            _stop(pipe, child)


def _stop(pipe: Connection, child: BaseProcess) -> None:
    child.kill()
    child.join()
    pipe.close()


def _serve(work: Callable[[int], object], pipe: Connection, inherited: Sequence[Connection]) -> None:
    # With the parent's ends closed, a child sees the parent die and leaves too.
    for other in inherited:
        other.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    # The collector would otherwise touch, and so copy, every inherited page.
    gc.freeze()
    # The driver may have paused it.
    gc.enable()
    try:
        while True:
            pipe.send(work(pipe.recv()))
    except EOFError, OSError:
        return
