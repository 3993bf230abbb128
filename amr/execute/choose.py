"""Choosing the executor for a scan."""

from collections.abc import Iterator
from contextlib import contextmanager

from amr.errors import ConfigError
from amr.execute.inline import InlineExecutor
from amr.execute.interface import Executor
from amr.execute.runtime_env import in_ray_job, runtime_env_of
from amr.records.options import ScanOptions

# Below this much text, Ray's start and stop would be a large share of a scan with no model.
INLINE_BYTES = 128 << 20


@contextmanager
def open_executor(options: ScanOptions, source_bytes: int) -> Iterator[Executor]:
    if options.executor == "inline" and options.address:
        raise ConfigError("--address needs Ray", "Leave out --executor inline.")
    # Whoever submits a Ray job has named its cluster.
    address = options.address or ("auto" if in_ray_job() else None)
    if options.runtime_env and not address:
        raise ConfigError("--runtime-env is for the nodes of a cluster", "Name one with --address.")
    needs_ray = address or options.uses_model or source_bytes > INLINE_BYTES
    if options.executor == "inline" or (options.executor == "auto" and not needs_ray):
        yield InlineExecutor()
        return
    from amr.execute.ray_runtime import ray_session

    with ray_session(address, source_bytes, runtime_env_of(options)):
        from amr.execute.ray_executor import RayExecutor

        yield RayExecutor(cluster=bool(address))
