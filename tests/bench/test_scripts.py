import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from amr.execute.inline import usable_cores
from benchmarks.one_scan import Account, StageTime
from benchmarks.scale import Scan, projected_seconds, sample_of
from benchmarks.timing import CommandFailedError, measure

ROOT = Path(__file__).parents[2]


def run(script, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", f"benchmarks.{script}", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_the_owasp_score_is_a_mean_over_categories_matched_by_file_and_cwe(corpus, make_tree):
    answers = (
        "# name\r\nA,code,true,94\r\nB,code,true,94\r\nC,code,false,94\r\nD,sql,true,89\r\nE,own,true,94"
    )
    code = {f"testcode/{name}.py": "broken(x)\n" for name in "ADE"}
    root = make_tree({"expectedresults-0.1.csv": answers.encode("utf-8-sig"), **code})
    rows = run("owasp", root, "--selectors", corpus.pack.parent)
    assert rows[0] == "code missed B no sink seen"
    assert rows[1].startswith("sql missed D likely CWE-94 t.flaw")
    assert {"code 1/2 0/1 0.50 0.00 0.50", "sql 0/1 0/0 0.00 0.00 0.00", "mean 0.500"} <= set(rows)


def test_the_speed_script_runs_each_tool_on_each_project(make_tree, tmp_path):
    root = make_tree({"one/a.py": "x = 1\n", "one/b.ts": "let y = 2\n"})
    run("speed", root, "--tool", "parse", "--tool", "amr", "--json", tmp_path / "speed.json")
    project = json.loads((tmp_path / "speed.json").read_text())["projects"]["one"]
    assert (project["source_lines"], project["parse"]["result"]) == (2, "2 files")
    assert project["amr"]["result"] == "0 findings, 0 gaps, inline"


def test_the_concurrency_script_makes_one_call_a_shard():
    rows = run(
        "concurrency", "--shards", "5", "--concurrency", "2", "--seconds", "0.1", "--executor", "inline"
    )
    assert rows[0].startswith("5 shards, 5 calls, 5 findings, on inline")
    assert "ideal 0.3 s" in rows[-1]


@pytest.mark.skipif(usable_cores() < 2, reason="it compares one core with two")
def test_the_scale_script_scans_a_sample_and_the_whole(make_tree, tmp_path):
    root = make_tree({"small/a.py": "x = 1\n", "large/b.py": "y = 2\n" * 5, "large/c.py": "z = 3\n" * 4})
    run("scale", root, "--json", tmp_path / "scale.json")
    scans = json.loads((tmp_path / "scale.json").read_text())["auto"].values()
    assert [(s["lines"], s["account"]["files"], s["cores"]) for s in scans] == [
        (1, 1, 2),
        (10, 3, 2),
        (10, 3, 1),
    ]
    assert all(scan["account"]["stages"]["select"]["starting"] for scan in scans)


def test_the_sample_has_a_tenth_of_each_language():
    mixes = {
        Path("a tenth of all, but only Go"): Counter(go=200),
        Path("go"): Counter(go=100),
        Path("python"): Counter(python=100),
        Path("the rest"): Counter(go=700, python=900),
    }
    assert sample_of(mixes) == [Path("go"), Path("python")]


def test_the_projection_shares_out_only_the_workers_time():
    stages = {"start": StageTime(alone=4), "flow": StageTime(alone=1, starting=2, handling=3)}
    account = Account(stages, driver_cpu_seconds=8, executor="ray", files=1, findings=0, gaps={})
    scan = Scan(10_000_000, 2, 300, cpu_seconds=520, driver_bytes=0, worker_bytes=0, account=account)
    assert (scan.serial_seconds, projected_seconds(scan)) == (7, 4 + 10 * 6 + 10 * 2)


def test_a_command_that_fails_is_never_timed():
    with pytest.raises(CommandFailedError, match="exited 1: no rules"):
        measure([sys.executable, "-c", "raise SystemExit('no rules')"])
