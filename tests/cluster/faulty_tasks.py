"""A driver whose tasks fail in every way but cleanly. Prints each item's outcome."""

import json
import os
import signal
import sys
import time
from pathlib import Path

from amr.execute.guard import cpu_limit, memory_limit
from amr.execute.interface import Failure
from amr.execute.ray_runtime import ray_session
from amr.execute.retry import run_with_retries


def task(folder, item):
    first_time = not (folder / item).exists()
    (folder / item).touch()
    if item == "always dies":
        os.kill(os.getpid(), signal.SIGKILL)
    if item == "spins once" and first_time:
        with cpu_limit(0.05):
            while True:
                pass
    if item == "hangs":
        time.sleep(3600)
    if item == "eats memory":
        with memory_limit(64 << 20):
            return len(bytearray(256 << 20))
    return "done"


def main(address, folder):
    with ray_session(address):
        from amr.execute import ray_executor

        executor = ray_executor.RayExecutor(cluster=True)
        outcomes = dict(run_with_retries(executor, task, folder, ["spins once", "eats memory"]))
        neighbours = [f"neighbour {number}" for number in range(6)]
        outcomes |= run_with_retries(executor, task, folder, ["always dies", *neighbours], threads=4)

        ray_executor.DEADLINE_SECONDS = 0
        ((_, hung),) = executor.run(task, folder, ["hangs"])
        outcomes["hangs"] = hung
    print(json.dumps({item: r.detail if isinstance(r, Failure) else r for item, r in outcomes.items()}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
