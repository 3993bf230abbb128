"""What a stage may ask of an executor."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol


class Block(Protocol):
    def fetch(self) -> bytes | memoryview: ...


@dataclass(frozen=True, slots=True)
class LocalBlock:
    data: bytes

    def fetch(self) -> bytes:
        return self.data


@dataclass(frozen=True, slots=True)
class Failure:
    """A task that raised, or whose worker died."""

    detail: str
    crashed: bool = False

    @classmethod
    def of(cls, error: BaseException) -> Failure:
        return cls(f"{type(error).__name__}: {error}"[:500])


CRASH = Failure("the worker crashed, was killed or ran out of time", crashed=True)


class Executor(Protocol):
    name: str

    def store(self, data: bytes) -> Block:
        """Makes content available to every worker."""

    def run[Context, Item, Result](
        self,
        task: Callable[[Context, Item], Result],
        context: Context,
        items: Sequence[Item],
        threads: int = 0,
    ) -> Iterator[tuple[int, Result | Failure]]:
        """Yields each item's index and result as it ends. Items start in order, and none is retried.

        `task` is a module-level function, and `context` goes to each worker once. By default every core
        runs one task at a time in a process that may die. With `threads`, that many tasks run at once,
        for work that mostly waits. An `AmrError` from a task stops the run and is raised here.
        """

    def service[**Arguments, Service](
        self, factory: Callable[Arguments, Service], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Service:
        """One thread-safe object whose methods any task can call: on Ray, an actor on the driver's node.

        If that dies, it is built again from the same arguments and its open calls are repeated.
        """
