"""The two kinds of Ray worker: a process for each task, or actors with many threads."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

import ray

from amr.execute.guard import attempt, attempt_or_die
from amr.execute.installation import difference, installation
from amr.execute.ray_nodes import on_node, unfit_node, working_nodes

_THREADS_A_WORKER = 32
# Work in the queue is what makes an autoscaler add nodes.
_LEAST_QUEUED = 4


@dataclass(frozen=True, slots=True)
class Stage:
    """What each worker is sent once."""

    task: Callable[[Any, Any], Any]
    context: Any
    expected: dict[str, str] | None
    """The driver's installation, on a cluster: a node may join after the others were checked."""

    def run(self, item: Any, guard: Callable[..., Any]) -> Any:
        if self.expected and (problem := difference(self.expected, installation())):
            return unfit_node(ray.util.get_node_ip_address(), problem)
        return guard(self.task, self.context, item)


class Workers(Protocol):
    def capacity(self, cores: int) -> int:
        """How many items to keep in flight."""

    def submit(self, item: Any) -> Any: ...

    def release(self, reference: Any, lost: bool) -> None:
        """With `lost`, its worker died or hangs."""

    def close(self) -> None: ...


@lru_cache(maxsize=1)
def _fetch_stage(reference: Any) -> Any:
    return ray.get(reference)


# The stage's reference travels in a list, or Ray would unpickle it again for every task.
def _run_task(stage: list[Any], item: Any) -> Any:
    return _fetch_stage(stage[0]).run(item, attempt_or_die)


_remote_task = ray.remote(max_retries=0)(_run_task)


class Processes:
    def __init__(self, stage: Stage) -> None:
        self._stage = [ray.put(stage)]
        self._running: set[Any] = set()

    def capacity(self, cores: int) -> int:
        # Two tasks a core keep workers busy without queueing the whole scan.
        return max(2 * cores, _LEAST_QUEUED)

    def submit(self, item: Any) -> Any:
        reference = _remote_task.remote(self._stage, item)
        self._running.add(reference)
        return reference

    def release(self, reference: Any, lost: bool) -> None:
        self._running.remove(reference)
        if lost:
            ray.cancel(reference, force=True)

    def close(self) -> None:
        for reference in self._running:
            ray.cancel(reference)


class _ThreadedWorker:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def run(self, item: Any) -> Any:
        return self._stage.run(item, attempt)


# Ray puts an actor that asks for no resource on any node, whichever it prefers.
_remote_worker = ray.remote(num_cpus=0, memory=80 << 20, max_concurrency=_THREADS_A_WORKER)(_ThreadedWorker)


class Threads:
    """For tasks that mostly wait. A process for each would cost 80 MB apiece.

    A dead actor is replaced. During a restart Ray would fail each call at once, and so the whole queue.
    """

    def __init__(self, stage: Stage, threads: int) -> None:
        self._stage = ray.put(stage)
        self._threads = threads
        self._started = 0
        self._load = Counter({self._start(): 0 for _ in range(0, threads, _THREADS_A_WORKER)})
        self._running: dict[Any, Any] = {}

    def capacity(self, cores: int) -> int:
        return self._threads

    def submit(self, item: Any) -> Any:
        actor = min(self._load, key=self._load.__getitem__)
        reference = actor.run.remote(item)
        self._load[actor] += 1
        self._running[reference] = actor
        return reference

    def release(self, reference: Any, lost: bool) -> None:
        actor = self._running.pop(reference)
        if actor not in self._load:
            return
        self._load[actor] -= 1
        if lost:
            ray.kill(actor)
            del self._load[actor]
            self._load[self._start()] = 0

    def close(self) -> None:
        for actor in self._load:
            ray.kill(actor)

    def _start(self) -> Any:
        """In turn on each node with cores. A head with none is kept free of work on purpose."""
        nodes = [node["NodeID"] for node in working_nodes()] or [ray.get_runtime_context().get_node_id()]
        self._started += 1
        place = on_node(nodes[self._started % len(nodes)], or_elsewhere=True)
        return _remote_worker.options(scheduling_strategy=place).remote(self._stage)
