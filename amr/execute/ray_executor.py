"""The Ray executor. Import it only inside `ray_session`, which sets what Ray reads on import."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, cast

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from amr.errors import AmrError
from amr.execute.guard import attempt, attempt_or_die
from amr.execute.interface import CRASH, Arguments, Block, Context, Failure, Item, Result, Service

_THREADS_A_WORKER = 32
_SERVICE_THREADS = 1024


@lru_cache(maxsize=32)
def _fetch_block(reference: Any) -> bytes:
    return cast(bytes, ray.get(reference))


@lru_cache(maxsize=1)
def _fetch_context(reference: Any) -> Any:
    return ray.get(reference)


@dataclass(frozen=True, slots=True)
class RayBlock:
    reference: Any

    def fetch(self) -> bytes:
        return _fetch_block(self.reference)


# The context's reference travels in a list, or Ray would unpickle it again for every task.
def _run_task(task: Callable[[Any, Any], Any], context: list[Any], item: Any) -> Any:
    return attempt_or_die(task, _fetch_context(context[0]), item)


_remote_task = ray.remote(max_retries=0)(_run_task)


class _ThreadedWorker:
    """Runs tasks that mostly wait. A process for each would cost 80 MB apiece."""

    def __init__(self, task: Callable[[Any, Any], Any], context: Any) -> None:
        self._task = task
        self._context = context

    def run(self, item: Any) -> Any:
        return attempt(self._task, self._context, item)


class _ServiceHost:
    def __init__(self, build: Callable[[], object]) -> None:
        self._service = build()

    def call(self, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        try:
            return getattr(self._service, method)(*args, **kwargs)
        except AmrError as error:
            return error


@dataclass(frozen=True, slots=True)
class _ServiceProxy:
    actor: Any

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        return partial(self._call, method)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        result = ray.get(self.actor.call.remote(method, args, kwargs))
        if isinstance(result, AmrError):
            raise result
        return result


class RayExecutor:
    name = "ray"

    def store(self, data: bytes) -> Block:
        return RayBlock(ray.put(data))

    def run(
        self,
        task: Callable[[Context, Item], Result],
        context: Context,
        items: Sequence[Item],
        threads: int = 0,
    ) -> Iterator[tuple[int, Result | Failure]]:
        if not items:
            return
        shared = ray.put(context)
        if not threads:
            # Two tasks a core keep workers busy without queueing the whole scan.
            slots = 2 * max(1, int(ray.cluster_resources().get("CPU", 1)))
            yield from _drain([partial(_remote_task.remote, task, [shared])] * slots, items)
            return
        threads = min(threads, len(items))
        worker = ray.remote(
            num_cpus=0, max_concurrency=_THREADS_A_WORKER, max_restarts=-1, scheduling_strategy="SPREAD"
        )(_ThreadedWorker)
        workers: list[Any] = [worker.remote(task, shared) for _ in range(0, threads, _THREADS_A_WORKER)]
        try:
            yield from _drain([workers[slot % len(workers)].run.remote for slot in range(threads)], items)
        finally:
            for actor in workers:
                ray.kill(actor)

    def service(
        self, factory: Callable[Arguments, Service], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Service:
        here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
        host = ray.remote(num_cpus=0, max_concurrency=_SERVICE_THREADS, scheduling_strategy=here)(
            _ServiceHost
        )
        return cast(Service, _ServiceProxy(host.remote(partial(factory, *args, **kwargs))))


def _drain(slots: Sequence[Callable[[Any], Any]], items: Sequence[Any]) -> Iterator[tuple[int, Any]]:
    """Keeps one task in flight for each slot."""
    free = deque(slots)
    waiting = deque(enumerate(items))
    running: dict[Any, tuple[int, Callable[[Any], Any]]] = {}
    try:
        while waiting or running:
            while waiting and free:
                submit = free.popleft()
                index, item = waiting.popleft()
                running[submit(item)] = index, submit
            (reference,), _ = ray.wait(list(running))
            index, submit = running.pop(reference)
            free.append(submit)
            try:
                result = ray.get(reference)
            except RayError:
                result = CRASH
            if isinstance(result, AmrError):
                raise result
            yield index, result
    finally:
        for reference in running:
            ray.cancel(reference)
