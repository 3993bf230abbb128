import json
import subprocess
import sys
from pathlib import Path

import pytest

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


def test_a_command_that_fails_is_never_timed():
    with pytest.raises(CommandFailedError, match="exited 1: no rules"):
        measure([sys.executable, "-c", "raise SystemExit('no rules')"])
