"""Scans PROJECT on a Ray cluster whose workers cannot see it, and compares the result with an inline scan's.

Each node has its own network, mount and process namespaces. Nothing joins them to the machine's network,
and the kernel removes them all when the script ends.
"""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import psutil

from amr.execute.credentials import without_provider_keys
from amr.execute.ray_runtime import ray_session
from benchmarks.timing import AMR, SCAN_EXITS, CommandFailedError, measure

_SUBNET = "10.77.0.0/24"
_HEAD = "10.77.0.1"
_WORKERS = {"worker1": "10.77.0.2", "worker2": "10.77.0.3"}
_NODES = {"head": _HEAD, **_WORKERS}
_PORT = 6379
_ADDRESS = f"{_HEAD}:{_PORT}"
_START_SECONDS = 180
_UNSHARE = ("unshare", "--net", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc")
_RAY_START = (
    *(str(Path(sys.executable).with_name("ray")), "start", "--block", "--num-gpus=0"),
    # Counting TPUs would ask a cloud metadata host.
    *('--resources={"TPU": 0}', f"--object-store-memory={1 << 30}"),
)
# It says when its namespaces exist, and then waits for its network link.
_WORKER_SCRIPT = """
tree=$1 scratch=$2 name=$3 ip=$4
shift 4
echo
read -r _
exec >&2
hostname "$name"
ip link set lo up
ip address add "$ip/24" dev eth0
ip link set eth0 up
for folder in "$tree" "$scratch" /dev/shm; do mount -t tmpfs none "$folder"; done
cd "$scratch"
exec "$@"
"""
_COMPARED = ("findings", "uncertain", "dismissed", "chains", "coverage", "scanned_files", "signals", "shards")


def _run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"{' '.join(command)} failed: {done.stderr.strip()}")
    return done.stdout


def _become_head(scratch: Path) -> None:
    if others := [name for name, link in psutil.net_if_stats().items() if link.isup]:
        raise click.ClickException(f"this is no new network namespace: {others[0]} is up")
    socket.sethostname("head")
    hosts = scratch / "hosts"
    hosts.write_text("".join(f"{ip} {name}\n" for name, ip in {"localhost": "127.0.0.1", **_NODES}.items()))
    _run("mount", "--bind", str(hosts), "/etc/hosts")
    _run("mount", "-t", "tmpfs", "none", "/dev/shm")
    _run("ip", "link", "set", "lo", "up")
    _run("ip", "link", "add", "cluster", "up", "type", "bridge")
    _run("ip", "address", "add", f"{_HEAD}/24", "dev", "cluster")
    # These and the file keep the head from asking cloud metadata hosts and from posting a usage report.
    os.environ.update(HOME=str(scratch), RAY_USAGE_STATS_ENABLED="0", RAY_USAGE_STATS_REPORT_URL="")
    (scratch / "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.update(RAY_TMPDIR=str(scratch), RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
    os.chdir(scratch)


def _start_node(name: str, project: Path, scratch: Path) -> None:
    log = scratch / f"{name}.log"
    ray = [*_RAY_START, f"--node-ip-address={_NODES[name]}"]
    with log.open("wb") as output:
        if name == "head":
            ray += ["--head", f"--port={_PORT}", "--num-cpus=0", "--include-dashboard=false"]
            node = subprocess.Popen(ray, stdout=output, stderr=output)
        else:
            ray += [f"--address={_ADDRESS}", "--num-cpus=1"]
            script = ["sh", "-ec", _WORKER_SCRIPT, "sh", str(project), str(scratch), name, _NODES[name]]
            node = subprocess.Popen(
                [*_UNSHARE, *script, *ray], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=output
            )
            assert node.stdin and node.stdout
            if node.stdout.readline():
                _run("ip", "link", "add", name, "type", "veth", "peer", "eth0", "netns", str(node.pid))
                _run("ip", "link", "set", name, "master", "cluster", "up")
                os.write(node.stdin.fileno(), b"\n")
    deadline = time.monotonic() + _START_SECONDS
    while "Ray runtime started" not in (said := log.read_text(errors="replace")):
        if node.poll() is not None or time.monotonic() > deadline:
            raise click.ClickException(f"{name} did not start: {said[-1000:].strip()}")
        time.sleep(0.2)


def _look_from_each_node(project: Path) -> dict[str, tuple[int, list[str], str]]:
    """By address: the files that a task finds in the project, its routes, and its network namespace."""

    def look() -> tuple[int, list[str], str]:
        routes = json.loads(subprocess.check_output(["ip", "-json", "route"]))
        files = sum(len(names) for *_, names in os.walk(project))
        return files, [route["dst"] for route in routes], os.readlink("/proc/self/ns/net")

    with ray_session(_ADDRESS):
        import ray

        from amr.execute.ray_nodes import on_node

        task = ray.remote(num_cpus=0)(look)
        asked = {
            node["NodeManagerAddress"]: task.options(scheduling_strategy=on_node(node["NodeID"])).remote()
            for node in ray.nodes()
        }
        return {ip: ray.get(answer, timeout=_START_SECONDS) for ip, answer in asked.items()}


def _check_isolation(project: Path) -> None:
    views = _look_from_each_node(project)
    if set(views) != set(_NODES.values()) or len({space for *_, space in views.values()}) != len(_NODES):
        raise click.ClickException(f"the nodes are not each in a namespace of their own: {views}")
    for name, ip in _NODES.items():
        files, routes, space = views[ip]
        click.echo(f"{name} ({ip}, {space}): routes to {', '.join(routes)}; a task sees {files:,} files")
        # The head is the control: there the same task must find the files.
        if bool(files) != (name == "head") or routes != [_SUBNET]:
            raise click.ClickException(f"{name} is not isolated as planned")


def _check_token(scan: Sequence[str]) -> None:
    try:
        measure(scan, SCAN_EXITS, {"RAY_AUTH_TOKEN": secrets.token_hex(32)})
    except CommandFailedError as error:
        if "needs a token" not in str(error):
            raise
        click.echo("a scan with another token is refused")
    else:
        raise click.ClickException("the cluster accepted a wrong token")


def _report_of(name: str, scan: Sequence[str]) -> Any:
    run = measure(scan, SCAN_EXITS)
    report = json.loads(run.output)
    counts = f"{len(report['findings'])} findings, {len(report['coverage']['gaps'])} gaps"
    click.echo(f"{name}: {report['scanned_files']:,} files, {counts}, {run.seconds:.1f} s")
    return report


def _bytes_sent() -> dict[str, int]:
    links = psutil.net_io_counters(pernic=True)
    return {name: links[name].bytes_sent for name in _WORKERS}


def _compare_scans(project: Path, scratch: Path) -> None:
    _become_head(scratch)
    for name in _NODES:
        _start_node(name, project, scratch)
    _check_isolation(project)
    scan = [AMR, "scan", "--format", "json", str(project)]
    _check_token([*scan, "--address", _ADDRESS])
    before = _bytes_sent()
    on_cluster = _report_of("cluster", [*scan, "--address", _ADDRESS])
    for name, count in _bytes_sent().items():
        click.echo(f"{name} received {(count - before[name]) / 1e6:.1f} MB")
    inline = _report_of("inline", [*scan, "--executor", "inline"])
    if different := [part for part in _COMPARED if on_cluster[part] != inline[part]]:
        raise click.ClickException(f"the two scans differ in {', '.join(different)}")
    click.echo(f"the two scans have the same {', '.join(_COMPARED)}")


@click.command(help=__doc__)
@click.argument("project", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--scratch", type=click.Path(path_type=Path), hidden=True)
def main(project: Path, scratch: Path | None) -> None:
    if scratch:
        try:
            return _compare_scans(project, scratch)
        except CommandFailedError as error:
            raise click.ClickException(str(error)) from None
    if absent := [name for name in ("unshare", "ip", "mount", "hostname") if not shutil.which(name)]:
        raise click.ClickException(f"{absent[0]} is not on PATH")
    as_root = ["--map-root-user"] if os.geteuid() else []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Ray's sockets need a short path.
    with TemporaryDirectory(prefix="amr", dir="/tmp") as folder, without_provider_keys():
        inside = [sys.executable, "-m", "benchmarks.namespaces", str(project), "--scratch", folder]
        # As the first process of its namespace, it takes every other one with it.
        sys.exit(subprocess.run([*_UNSHARE, *as_root, *inside]).returncode)


if __name__ == "__main__":
    main()
