import os
import signal
import subprocess
import sys

import pytest

from amr.errors import ProviderError
from amr.execute.guard import cpu_limit
from amr.execute.inline import InlineExecutor
from amr.execute.interface import CRASH, Failure
from amr.execute.retry import run_in_batches, run_with_retries


@pytest.fixture(params=["inline", "ray"])
def executor(request):
    if request.param == "inline":
        return InlineExecutor()
    request.getfixturevalue("shared_ray")
    from amr.execute.ray_executor import RayExecutor

    return RayExecutor()


def test_a_crash_a_hang_or_an_exception_costs_only_its_own_item(executor):
    def task(block, item):
        if item == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if item == "hang":
            with cpu_limit(0.05):
                while True:
                    pass
        return len(block.fetch()) // item

    batches = [[1, "crash", 2], [3], ["hang", 0, 6]]
    results = dict(run_in_batches(executor, task, executor.store(b"sixsix"), batches))
    assert results.pop(0).detail.startswith("ZeroDivisionError")
    assert results == {1: 6, 2: 3, 3: 2, 6: 1, "crash": CRASH, "hang": CRASH}


def test_a_killed_worker_is_retried(executor, tmp_path):
    def task(marker, item):
        if not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return item

    assert list(run_with_retries(executor, task, tmp_path / "died", ["a"])) == [("a", "a")]


def test_threads_share_a_service_whose_fatal_error_stops_the_run(executor):
    class Doubler:
        def double(self, number):
            if number < 0:
                raise ProviderError("refused", "advice")
            return 2 * number

    def task(service, item):
        return service.double(item)

    service = executor.service(Doubler)
    results = dict(executor.run(task, service, [1, 2, None], threads=3))
    assert isinstance(results.pop(2), Failure)
    assert results == {0: 2, 1: 4}
    with pytest.raises(ProviderError, match="refused\nadvice"):
        list(executor.run(task, service, [-1], threads=1))


def test_the_driver_reads_its_blocks_after_ray_has_stopped():
    script = """
from amr.execute.ray_runtime import ray_session
with ray_session(None):
    import ray.cloudpickle
    from amr.execute.ray_executor import RayExecutor
    blocks = [RayExecutor().store(bytes([number]) * 100_000) for number in range(40)]
    assert len(ray.cloudpickle.dumps(blocks)) < 100_000
print(sum(block.fetch()[0] for block in blocks), ray.is_initialized())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert done.stdout == "780 False\n", done.stderr
