"""The Ray executor. Import it only inside `ray_session`, which sets what Ray reads on import."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, cast

import ray
from ray.exceptions import OutOfMemoryError, RayError, RayTaskError, RuntimeEnvSetupError

from amr.errors import AmrError, ExecutorError
from amr.execute.guard import TASK_SECONDS
from amr.execute.installation import installation
from amr.execute.interface import CRASH, Block, Failure
from amr.execute.ray_nodes import check_nodes
from amr.execute.ray_services import start_service
from amr.execute.ray_workers import Processes, Stage, Threads, Workers

# A worker's own timer cannot end a frozen process or a thread. This one counts time in Ray's queue too.
DEADLINE_SECONDS = 2 * TASK_SECONDS
# Long enough for an autoscaler to bring up a node.
NO_CORES_SECONDS = 600
_POLL_SECONDS = 1
_OUT_OF_MEMORY = Failure("Ray killed the worker because its node ran out of memory", crashed=True)


@lru_cache(maxsize=32)
def _fetch_block(reference: Any) -> bytes:
    return cast(bytes, ray.get(reference))


@dataclass(frozen=True, slots=True)
class RayBlock:
    reference: Any
    data: bytes | None = field(default=None, repr=False, compare=False)
    """In the driver only, which still reads it for the report after Ray has stopped."""

    def fetch(self) -> bytes:
        return _fetch_block(self.reference) if self.data is None else self.data

    def __reduce__(self) -> tuple[type[RayBlock], tuple[Any]]:
        return RayBlock, (self.reference,)


class RayExecutor:
    name = "ray"

    def __init__(self, cluster: bool = False) -> None:
        self._cluster = cluster
        self._builders: list[Any] = []
        if cluster:
            check_nodes()

    def store(self, data: bytes) -> Block:
        return RayBlock(ray.put(data), data)

    def run[Context, Item, Result](
        self,
        task: Callable[[Context, Item], Result],
        context: Context,
        items: Sequence[Item],
        threads: int = 0,
    ) -> Iterator[tuple[int, Result | Failure]]:
        if not items:
            return
        stage = Stage(task, context, installation() if self._cluster else None)
        with closing(Threads(stage, min(threads, len(items))) if threads else Processes(stage)) as workers:
            yield from self._drain(workers, items)

    def service[**Arguments, Service](
        self, factory: Callable[Arguments, Service], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Service:
        # By reference: Ray keeps an actor's plain arguments on the head, and these may hold keys.
        self._builders.append(ray.put(partial(factory, *args, **kwargs)))
        return cast(Service, start_service(factory.__name__, self._builders[-1]))

    def _drain(self, workers: Workers, items: Sequence[Any]) -> Iterator[tuple[int, Any]]:
        cores = _Cores()
        waiting = deque(enumerate(items))
        running: dict[Any, tuple[int, float]] = {}
        while waiting or running:
            capacity = workers.capacity(cores.count())
            while waiting and len(running) < capacity:
                index, item = waiting.popleft()
                running[workers.submit(item)] = index, time.monotonic() + DEADLINE_SECONDS
            oldest = next(iter(running))
            if ready := ray.wait(list(running), timeout=_POLL_SECONDS)[0]:
                reference, result = ready[0], self._result(ready[0])
            elif time.monotonic() > running[oldest][1]:
                reference, result = oldest, CRASH
            else:
                continue
            workers.release(reference, lost=isinstance(result, Failure) and result.crashed)
            yield running.pop(reference)[0], result

    def _result(self, reference: Any) -> Any:
        try:
            result = ray.get(reference)
        except (RayTaskError, RuntimeEnvSetupError) as error:
            # A task returns its own errors, so this one is the node's, or a result that cannot be sent.
            if self._cluster:
                check_nodes()
            return Failure.of(getattr(error, "cause", error))
        except OutOfMemoryError:
            return _OUT_OF_MEMORY
        except RayError:
            return CRASH
        if isinstance(result, AmrError):
            raise result
        return result


class _Cores:
    """Nodes come and go during a stage."""

    def __init__(self) -> None:
        self._count = 0
        self._asked = 0.0
        self._last_seen = time.monotonic()

    def count(self) -> int:
        now = time.monotonic()
        if now - self._asked >= _POLL_SECONDS:
            self._asked, self._count = now, int(ray.cluster_resources().get("CPU", 0))
        if self._count:
            self._last_seen = now
        elif now - self._last_seen > NO_CORES_SECONDS:
            raise ExecutorError(
                f"the cluster has had no node with a CPU for {NO_CORES_SECONDS // 60} minutes",
                "Add a worker node. `amr resume` then goes on with the scan.",
            )
        return self._count
