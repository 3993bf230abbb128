"""What every task runs inside, on any executor."""

import resource
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from amr.collector import collect_less_often
from amr.errors import AmrError
from amr.execute.interface import Failure

TASK_SECONDS = 1800
TASK_BYTES = 4 << 30
_MEMORY_IN_USE = Path("/proc/self/statm")


def attempt[Context, Item, Result](
    task: Callable[[Context, Item], Result], context: Context, item: Item
) -> Result | Failure | AmrError:
    """Returns errors as values, since not every exception can cross a process boundary."""
    try:
        return task(context, item)
    except AmrError as error:
        return error
    except Exception as error:
        return Failure.of(error)


def attempt_or_die[Context, Item, Result](
    task: Callable[[Context, Item], Result], context: Context, item: Item
) -> Result | Failure | AmrError:
    """For a worker process that runs one task at a time."""
    collect_less_often()
    with _fatal_timer(signal.ITIMER_REAL, TASK_SECONDS), memory_limit(TASK_BYTES):
        return attempt(task, context, item)


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Ends the worker if the block uses this much processor time, which machine load does not change."""
    with _fatal_timer(signal.ITIMER_VIRTUAL, seconds):
        yield


@contextmanager
def memory_limit(more_bytes: int) -> Iterator[None]:
    """On Linux, allocation fails past this, before the kernel or Ray picks some other process to kill."""
    if not _MEMORY_IN_USE.exists():
        yield
        return
    before = resource.getrlimit(resource.RLIMIT_DATA)
    wanted = int(_MEMORY_IN_USE.read_bytes().split()[5]) * resource.getpagesize() + more_bytes
    if before[0] == resource.RLIM_INFINITY or wanted < before[0]:
        resource.setrlimit(resource.RLIMIT_DATA, (wanted, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


@contextmanager
def _fatal_timer(kind: int, seconds: float) -> Iterator[None]:
    # The signal's default action ends the process, even in native code that never returns to Python.
    signal.setitimer(kind, seconds)
    try:
        yield
    finally:
        signal.setitimer(kind, 0)
