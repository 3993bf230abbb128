"""Past a limit a file is a gap, the scan goes on, and the result is never a clean pass."""

import pytest

from amr.gate import Exit, gate
from amr.select import stage
from tests.support import flask_app, handler

INPUT = 'request.args["host"]'


def running(value):
    return flask_app(handler("a", f"os.system({value})"))


def script(value):
    return f'require("express")().get("/", (req) => require("child_process").exec({value}));\n'


def nested(value, depth):
    return "(" * depth + value + ")" * depth


def test_each_file_past_a_limit_is_a_gap_that_names_it(scan_files, make_tree):
    past = {
        "brackets.py": (running(nested(INPUT, 50_000)), "nested more than 2000 deep"),
        "brackets.js": (script(nested("req.query.host", 50_000)), "nested more than 2000 deep"),
        "sum.py": (running(INPUT + ' + "a"' * 30_000), "nested more than 2000 deep"),
        "sum.ts": (script("req.query.host" + ' + "a"' * 30_000), "nested more than 2000 deep"),
        "long.py": (running(INPUT) + f"# {'-' * 5_000_000}\n", "larger than 4 MiB"),
        "huge.py": (running(INPUT) + "#" * 10_000, "larger than 32 MiB"),
    }
    root = make_tree({path: text for path, (text, _) in past.items()})
    with open(root / "huge.py", "ab") as file:
        file.truncate(60_000_000)
    report = scan_files({})
    assert gate(report, "P1") == Exit.INCOMPLETE
    gaps = {gap.file: gap.detail for gap in report.coverage.gaps if gap.kind == "limit"}
    assert gaps.keys() == past.keys()
    assert [path for path, (_, cause) in past.items() if cause not in gaps[path]] == []


def test_a_flow_just_within_the_limits_is_found(scan_files):
    files = {
        "brackets.py": running(nested(INPUT, 1900)),
        "brackets.js": script(nested("req.query.host", 1900)),
        "sum.py": running(INPUT + ' + "a"' * 1900),
        "sum.js": script("req.query.host" + ' + "a"' * 1900),
    }
    report = scan_files(files)
    assert {finding.file for finding in report.findings} == files.keys()
    assert report.coverage.complete


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "import os\n" + 'os.system("uptime")\n' * 60),
        ("a.php", "<?php\n" + 'system("uptime");\n' * 60),
    ],
    ids=["sinks", "lexical"],
)
def test_matches_past_the_cap_are_a_gap_though_those_before_it_are_harmless(
    scan_files, monkeypatch, path, text
):
    assert gate(scan_files({path: text}), "P1") == Exit.CLEAN
    for module in ("source", "finding"):
        monkeypatch.setattr(f"amr.select.{module}.MAX_MATCHES", 50)
    report = scan_files({path: text})
    assert gate(report, "P1") == Exit.INCOMPLETE
    assert {(gap.kind, gap.file) for gap in report.coverage.gaps} == {("limit", path)}


def test_each_sink_is_a_finding_or_a_gap_once_a_file_has_used_its_steps(scan_files, monkeypatch):
    monkeypatch.setattr("amr.flow.tracer._LAST_FILE_STEP", 100)
    report = scan_files({"a.py": flask_app(*(handler(f"h{number}") for number in range(50)))})
    assert report.findings and {gap.kind for gap in report.coverage.gaps} == {"limit"}
    assert len(report.findings) + len(report.coverage.gaps) == 50


def test_a_check_still_counts_after_a_very_long_run_of_others(scan_files):
    others = "".join(f'    if host == "{number}":\n        return\n' for number in range(1200))
    body = f"host = {INPUT}\n{others}    if host.isalnum():\n        os.system(host)\n    os.popen(host)"
    report = scan_files({"a.py": flask_app(handler("a", body))})
    assert [finding.evidence for finding in report.findings] == ["os.popen(host)"]


def test_a_file_that_hangs_the_parser_is_named_and_the_rest_are_scanned(scan_files, monkeypatch):
    select_in = stage.select_in

    def stuck(file, text, catalog, use_parser):
        if file.path == "stuck.py" and use_parser:
            with stage.cpu_limit(0.01):
                while True:
                    pass
        return select_in(file, text, catalog, use_parser)

    monkeypatch.setattr(stage, "select_in", stuck)
    key = 'DB_PASSWORD = "k9!Rt2mQx"\n'
    report = scan_files({"stuck.py": key + running(INPUT), "other.py": running(INPUT)})
    assert [(gap.kind, gap.file) for gap in report.coverage.gaps] == [("parse_failure", "stuck.py")]
    assert {(f.file, f.cwe) for f in report.findings} == {("other.py", "CWE-78"), ("stuck.py", "CWE-259")}
