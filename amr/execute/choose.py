"""Choosing the executor for a scan."""

from collections.abc import Iterator
from contextlib import contextmanager

from amr.errors import ConfigError
from amr.execute.inline import InlineExecutor
from amr.execute.interface import Executor
from amr.execute.ray_runtime import ray_session
from amr.records.options import ScanOptions

# Below this much text, Ray's start and stop would be a large share of a scan with no model.
INLINE_BYTES = 128 << 20


@contextmanager
def open_executor(options: ScanOptions, source_bytes: int) -> Iterator[Executor]:
    if options.executor == "inline" and options.address:
        raise ConfigError("--address needs Ray", "Leave out --executor inline.")
    needs_ray = options.address or options.uses_model or source_bytes > INLINE_BYTES
    if options.executor == "inline" or (options.executor == "auto" and not needs_ray):
        yield InlineExecutor()
        return
    with ray_session(options.address, source_bytes):
        from amr.execute.ray_executor import RayExecutor

        yield RayExecutor()
