"""Scans on a real cluster of three nodes. They share it, and the last test kills one of them."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

import amr as package
from amr.errors import ConfigError
from amr.execute.interface import CRASH
from amr.execute.runtime_env import runtime_env_of
from amr.records.options import ScanOptions
from amr.store.database import Database
from amr.store.runs import find_run
from tests.scripted_model import ScriptedModel, default_reply, response
from tests.support import AMR, DEBUG_SERVER, flask_app, handler, without_run_details

HERE = Path(__file__).parent
KEY = "sk-only-for-the-gateway-0123456789"
FILES = {f"server_{number}.py": DEBUG_SERVER.replace("0.0.0.0", f"host{number}") for number in range(14)}
FILES["app.py"] = "import tools\n" + flask_app(handler("ping", 'tools.ping(request.args["host"])'))
FILES["tools.py"] = 'import os\n\n\ndef ping(host):\n    os.system("ping " + host)\n'


@dataclass
class Cluster:
    process: psutil.Process
    shadow: Path
    """The nodes import from here first."""
    variables: dict

    @property
    def address(self):
        return self.variables["AMR_ADDRESS"]

    @property
    def environment(self):
        access = {name: value for name, value in self.variables.items() if name.startswith("RAY_")}
        return _without_ray_settings() | access | {"OPENAI_API_KEY": KEY}

    def processes(self, title=""):
        for process in self.process.children(recursive=True):
            with suppress(psutil.Error):
                if " ".join(process.cmdline()).startswith(title):
                    yield process

    def kill(self, title):
        victims = list(self.processes(f"ray::{title}"))
        assert victims, f"no {title} is running"
        for victim in victims:
            victim.kill()

    def kill_node_of(self, title):
        raylet = next(p for p in next(self.processes(f"ray::{title}")).parents() if p.name() == "raylet")
        assert "--head" not in raylet.cmdline(), "work ran on the head, which has no cores"
        for process in [raylet, *raylet.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()


def _without_ray_settings():
    """The suite's own Ray leaves its token in the environment."""
    return {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    shadow = tmp_path_factory.mktemp("shadow")
    environment = _without_ray_settings() | {
        "PYTHONPATH": os.pathsep.join([str(shadow), *filter(None, [os.environ.get("PYTHONPATH")])]),
        "OPENAI_API_KEY": KEY,
        # A killed node is noticed in a second, not in fifteen. A slow one keeps its full time to answer.
        "RAY_health_check_initial_delay_ms": "0",
        "RAY_health_check_period_ms": "200",
    }
    command = [sys.executable, "-P", HERE.parent.parent / "cluster/local.py", "--store-mib=100"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            variables = dict(word.split("=") for word in process.stdout.readline().split()[1:])
            yield Cluster(psutil.Process(process.pid), shadow, variables)
        finally:
            process.terminate()


def in_order(*faults):
    """A script that runs each fault when its stage has had that many requests."""
    remaining, counts, lock = list(faults), {}, threading.Lock()

    def script(seen):
        with lock:
            counts[seen.stage] = counts.get(seen.stage, 0) + 1
            if remaining and (seen.stage, counts[seen.stage]) == remaining[0][:2]:
                remaining.pop(0)[2]()
        return response(default_reply(seen), usage=(0, 1000))

    script.remaining = remaining
    return script


def test_a_cluster_that_cannot_be_used_says_why_and_how_to_fix_it(cluster, amr, make_tree):
    root = make_tree({"app.py": DEBUG_SERVER})

    def error(address, **variables):
        done = amr("scan", root, "--address", address, env=cluster.environment | variables)
        assert (done.returncode, done.stdout) == (1, "")
        return done.stderr

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "cannot reach the cluster" in error(f"127.0.0.1:{unused.getsockname()[1]}")
    assert "ray job submit" in error(f"ray://{cluster.address}")
    assert "RAY_AUTH_TOKEN_PATH" in error(cluster.address, RAY_AUTH_TOKEN="0" * 64)

    shadow = cluster.shadow / "amr"
    try:
        shutil.copytree(Path(package.__file__).parent, shadow)
        (shadow / "__init__.py").write_text('__version__ = "0.0.1"\n')
        assert "has amr 0.0.1" in error(cluster.address)
        (shadow / "__init__.py").write_text("raise ModuleNotFoundError(\"No module named 'amr'\")\n")
        assert "cannot import amr (No module named 'amr')\nInstall" in error(cluster.address)
    finally:
        shutil.rmtree(shadow)


def test_a_runtime_environment_may_hold_no_key_and_not_the_scanned_tree(make_tree, monkeypatch):
    root = make_tree({"keys.yaml": f"env_vars: {{OPENAI_API_KEY: {KEY}}}", "tree.yaml": "working_dir: ."})
    for name, message in (("keys.yaml", "sets OPENAI_API_KEY"), ("tree.yaml", "is the scanned tree")):
        with pytest.raises(ConfigError, match=message) as raised:
            runtime_env_of(ScanOptions((str(root),), runtime_env=str(root / name)))
        assert KEY not in str(raised.value)
    monkeypatch.chdir(root)
    monkeypatch.setenv("RAY_JOB_CONFIG_JSON_ENV_VAR", '{"runtime_env": {"working_dir": "gcs://x.zip"}}')
    with pytest.raises(ConfigError, match="the job's working_dir"):
        runtime_env_of(ScanOptions((".",)))


def test_a_task_that_hangs_dies_or_exhausts_memory_costs_only_itself(cluster, tmp_path):
    command = [sys.executable, "-P", HERE / "faulty_tasks.py", cluster.address, tmp_path]
    done = subprocess.run(command, env=cluster.environment, stdout=subprocess.PIPE, check=True, timeout=240)
    outcomes = json.loads(done.stdout)
    assert outcomes.pop("always dies") == outcomes.pop("hangs") == CRASH.detail
    assert outcomes.pop("eats memory").startswith("MemoryError" if sys.platform == "linux" else "")
    assert list(outcomes.values()) == ["done"] * 7


def test_the_budget_holds_when_the_gateway_and_then_the_driver_are_killed(cluster, amr, make_tree):
    # Every call costs $1, and the scan needs far more of them than $12 buys with what is reserved.
    drivers = []
    script = in_order(("map", 2, lambda: cluster.kill("Gateway")), ("map", 5, lambda: drivers[0].kill()))
    with ScriptedModel(script) as server:
        flags = ["--batch-size=1", "--max-concurrency=1", "--price=0,1000", "--max-cost=30", "--run-id=night"]
        command = [AMR, "scan", make_tree(FILES), "--address", cluster.address, *server.arguments, *flags]
        drivers.append(subprocess.Popen(command, env=cluster.environment, stderr=subprocess.DEVNULL))
        assert drivers[0].wait(240) == -9
        assert find_run(Database(), "night").status == "interrupted"
        done = amr("resume", "night", "--format", "json", env=cluster.environment)
    report = json.loads(done.stdout)
    assert "budget" in {gap["kind"] for gap in report["coverage"]["gaps"]}
    assert 5 < len(server.requests) <= 30
    asked = [seen.prompt for seen in server.requests]
    assert len(asked) - len(set(asked)) <= 2, "only the two calls that were cut off may be repeated"


def test_a_scan_that_loses_a_worker_the_gateway_a_node_and_the_reducer_reports_the_same(
    cluster, amr, make_tree, amr_home
):
    # This nesting crashes the parser, and so its worker, every time.
    nested = "".join(" " * depth + "if x:\n" for depth in range(600)) + " " * 600 + 'os.system("a" + b)\n'
    root = make_tree({**FILES, "poison.py": f"import os\n{nested}{DEBUG_SERVER}".encode()})
    holders = []

    def find_keys():
        for process in cluster.processes():
            with suppress(psutil.Error):
                holders.extend(process for value in process.environ().values() if KEY in value)

    script = in_order(
        ("map", 1, find_keys),
        ("map", 3, lambda: cluster.kill("_ThreadedWorker")),
        ("map", 8, lambda: cluster.kill("Gateway")),
        ("map", 13, lambda: cluster.kill_node_of("_ThreadedWorker")),
        ("skeptic", 2, lambda: cluster.kill("Reducer")),
    )
    with ScriptedModel(script) as server:
        command = ["scan", root, *server.arguments, "--batch-size=1", "--max-concurrency=2", "--format=json"]
        faulty = amr(*command, "--address", cluster.address, env=cluster.environment)
        assert not script.remaining, faulty.stderr
        calm = amr(*command, "--executor=inline", env=cluster.environment)
    report = json.loads(faulty.stdout)
    assert without_run_details(report) == without_run_details(json.loads(calm.stdout))
    assert (report["executor"], faulty.returncode) == ("ray", calm.returncode)
    assert len(report["findings"]) >= 14
    assert {gap["file"] for gap in report["coverage"]["gaps"]} == {"poison.py"}

    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    ray_folder = Path(cluster.variables["RAY_AUTH_TOKEN_PATH"]).parent
    written = [path for folder in (ray_folder, amr_home) for path in folder.rglob("*") if path.is_file()]
    assert not holders and not [path for path in written if KEY.encode() in path.read_bytes()]
    assert KEY not in faulty.stderr
