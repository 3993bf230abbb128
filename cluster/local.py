#!/usr/bin/env python3
"""Starts a Ray head and worker nodes on this machine, on loopback and behind a token, until Ctrl-C.

Run it with the Python that has amr. It prints the variables that send `amr scan` to it.
"""

import argparse
import os
import shlex
import signal
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from amr.execute.credentials import without_provider_keys
from amr.execute.ray_runtime import disable_metadata_probe, set_environment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2, help="worker nodes (default: 2)")
    parser.add_argument("--cpus", type=int, default=1, help="CPUs on each (default: 1)")
    parser.add_argument(
        "--store-mib", type=int, default=1024, help="each node's object store (default: 1024)"
    )
    arguments = parser.parse_args()
    # Ray's sockets need a short path.
    with TemporaryDirectory(prefix="amr", dir="/tmp") as folder, chdir(folder), without_provider_keys():
        os.environ["RAY_TMPDIR"] = folder
        with suppress(KeyboardInterrupt):
            serve(Path(folder), arguments.workers, arguments.cpus, arguments.store_mib << 20)


def serve(folder: Path, workers: int, cpus: int, store_bytes: int) -> None:
    set_environment(local=True)
    disable_metadata_probe()
    from ray.cluster_utils import Cluster

    (folder / "token").write_text(os.environ["RAY_AUTH_TOKEN"])
    shape = {"num_gpus": 0, "resources": {"TPU": 0}, "object_store_memory": store_bytes}
    cluster = Cluster()
    try:
        cluster.add_node(num_cpus=0, include_dashboard=False, **shape)
        for _ in range(workers):
            cluster.add_node(num_cpus=cpus, **shape)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        token = shlex.quote(str(folder / "token"))
        print(
            f"export AMR_ADDRESS={cluster.address} RAY_AUTH_MODE=token RAY_AUTH_TOKEN_PATH={token}",
            flush=True,
        )
        while True:
            signal.pause()
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main()
