import json
from xml.etree import ElementTree

import pytest

from amr.plan.depth import CURVE


def test_the_terminal_report_the_json_and_the_curve_come_from_one_run(mixed, amr, tmp_path):
    done = amr(*mixed.arguments, "--format", "json", "-o", tmp_path / "r.json", "--svg", tmp_path / "r.svg")
    assert done.returncode == 0
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert any(row.startswith("all 4 50% [15-85]") and "25% [5-70]" in row for row in rows)
    assert {"Not reached: 2", "far javascript xss app.js:100"} <= set(rows)
    assert any(row.startswith("100% |") and "P" in row for row in rows)
    assert json.loads((tmp_path / "r.json").read_text())["groups"]["python"]["found"]["value"] == 0.5
    dots = ElementTree.parse(tmp_path / "r.svg").findall("{*}circle/{*}title")
    assert len(dots) == 3 * len(CURVE)
    assert any(dot.text.startswith("python, standard: 100% at") for dot in dots)


def test_a_lost_case_fails_the_comparison(mixed, amr, tmp_path):
    old = tmp_path / "old.json"
    old.write_text(amr(*mixed.arguments, "--format", "json").stdout)
    assert amr(*mixed.arguments, "--compare", old).returncode == 0
    mixed.pack.write_text(mixed.pack.read_text().replace("role: flaw", "role: hint"))
    done = amr(*mixed.arguments, "--compare", old)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "Regression: found lost found")
    assert amr(*mixed.arguments, "--compare", old, "--fail-on", "reach").returncode == 0


def test_a_missing_case_exits_3_and_labels_cannot_steer_the_terminal(mixed, amr):
    mixed.add("gone", **{"class": "odd"})
    mixed.add("odd", {"a\x1b[2J.py": "x\n"}, file="a\x1b[2J.py", **{"class": "odd"})
    done = amr(*mixed.arguments, "--class", "odd", "--show", "misses", "-q")
    assert (done.returncode, done.stderr) == (3, "")
    assert "Missing, and in no figure: 1\n  gone" in done.stdout
    assert "a\\x1b[2J.py:100" in done.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--compare", "cases.jsonl"], "is not a benchmark report"),
        (["-o", "nowhere/r.json"], "there is no folder nowhere"),
        (["--fail-on", "reach"], "needs --compare"),
    ],
)
def test_bad_input_exits_1_before_any_scan(mixed, amr, tmp_path, flags, cause):
    done = amr(*mixed.arguments, *flags, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: ") and cause in done.stderr
