"""Starting and stopping Ray so that it calls no outside host and imports nothing from the scanned tree."""

import os
import secrets
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout, suppress

from amr.errors import ExecutorError
from amr.execute.credentials import without_provider_keys
from amr.execute.inline import usable_cores
from amr.execute.ray_cluster import IMPATIENCE, join
from amr.execute.runtime_env import RuntimeEnv

# Ray appends up to 64 bytes to this folder's path for its sockets, and macOS allows 103 in all.
_MAX_TEMP_ROOT = 24
_MIN_OBJECT_STORE_BYTES = 200 << 20


@contextmanager
def ray_session(
    address: str | None, snapshot_bytes: int = 0, runtime_env: RuntimeEnv | None = None
) -> Iterator[None]:
    """Joins the cluster at `address`, or runs a private Ray. A caller's own Ray session is used as it is."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield
        return
    set_environment(local=address is None)
    with ExitStack() as stack:
        root = tempfile.gettempdir()
        folder = tempfile.mkdtemp(prefix="amr", dir=root if len(root) <= _MAX_TEMP_ROOT else "/tmp")
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        # Ray prints worker deaths to stdout, where the report goes.
        stack.enter_context(redirect_stdout(sys.stderr))
        import ray

        stack.callback(_shut_down, folder)
        # Ray puts the driver's folder first on every worker's import path.
        with chdir(folder), _keeping_handler(signal.SIGTERM), without_provider_keys():
            try:
                if address:
                    join(address, runtime_env)
                else:
                    _start_private(folder, snapshot_bytes)
            except (OSError, RuntimeError, TypeError, ValueError, ray.exceptions.RayError) as error:
                raise ExecutorError(f"could not start Ray: {error}") from None
        yield


def _shut_down(folder: str) -> None:
    """On a busy machine Ray kills its raylet before that has stopped the workers, which then linger."""
    import psutil
    import ray

    workers: list[psutil.Process] = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if any(folder in argument for argument in child.cmdline()):
                workers += child.children(recursive=True)
    try:
        ray.shutdown()
    finally:
        for worker in workers:
            with suppress(psutil.Error):
                worker.kill()


@contextmanager
def _keeping_handler(number: int) -> Iterator[None]:
    """Ray's own SIGTERM handler would exit before a partial report is written."""
    handler = signal.getsignal(number)
    yield
    if callable(handler):
        signal.signal(number, handler)


def set_environment(local: bool) -> None:
    """Ray reads these when it is first imported."""
    os.environ.update(
        RAY_USAGE_STATS_ENABLED="0",
        # Otherwise a stray call after the session would start a Ray with none of these precautions.
        RAY_ENABLE_AUTO_CONNECT="0",
        RAY_ENABLE_UV_RUN_RUNTIME_ENV="0",
        # Despite its name, this skips address discovery on Linux too, and keeps a private Ray on loopback.
        # On a cluster, the driver takes the address of its node.
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    )
    if local:
        os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
    else:
        os.environ.update(IMPATIENCE | os.environ)


def disable_metadata_probe() -> None:
    """Even with no dashboard, its process starts and asks cloud metadata hosts where it runs."""
    import ray
    from ray._private.node import Node

    if not hasattr(Node, "start_api_server"):
        raise ExecutorError(
            f"cannot keep Ray {ray.__version__} offline", "Install the Ray that amr requires."
        )
    Node.start_api_server = lambda *_, **__: None


def _start_private(folder: str, snapshot_bytes: int) -> None:
    import ray
    from ray._private.node import Node

    disable_metadata_probe()
    # One machine needs no autoscaler, and no log goes to the driver. Each would be one more Python to start.
    Node.start_monitor = Node.start_log_monitor = lambda *_, **__: None
    ray.init(
        address="local",
        include_dashboard=False,
        num_cpus=usable_cores(),
        num_gpus=0,
        resources={"TPU": 0},
        object_store_memory=_MIN_OBJECT_STORE_BYTES + 2 * snapshot_bytes,
        log_to_driver=False,
        logging_level="error",
        _temp_dir=folder,
    )
