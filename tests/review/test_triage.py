import json

import pytest

from tests.support import flask_app, handler


def report_of(amr, *arguments):
    done = amr("scan", "--format", "json", *arguments)
    return done.returncode, json.loads(done.stdout)


def listed(amr, *arguments):
    return json.loads(amr("triage", "list", "--format", "json", *arguments).stdout)


def test_a_rejection_holds_until_its_code_changes_and_travels_in_a_file(
    amr, make_tree, tmp_path, monkeypatch
):
    root = make_tree({"a.py": flask_app(handler("a"))})
    amr("scan", root)
    (candidate,) = listed(amr, root)
    assert amr("triage", "reject", candidate["id"], "--reason", " ").returncode == 1
    assert amr("triage", "reject", candidate["id"][:8], "--reason", "behind the VPN").returncode == 0
    amr("triage", "export", root, "-o", tmp_path / "decisions.json")

    make_tree({"a.py": "# moved\n" + flask_app(handler("a"))})
    code, report = report_of(amr, root)
    assert (code, [entry["reason"] for entry in report["suppressed"]]) == (0, ["behind the VPN"])

    monkeypatch.setenv("AMR_HOME", str(tmp_path / "colleague"))
    assert report_of(amr, root)[0] == 2
    assert report_of(amr, root, "--decisions", tmp_path / "decisions.json")[0] == 0
    make_tree({"a.py": flask_app(handler("a")).replace('return "ok"', 'return "changed"')})
    code, report = report_of(amr, root, "--decisions", tmp_path / "decisions.json")
    assert code == 2
    assert "has lapsed" in report["notes"][0]


def test_a_promoted_finding_outlives_later_scans_and_pruning(amr, make_tree):
    root = make_tree({"a.py": flask_app(handler("a"))})
    _, first = report_of(amr, root)
    finding = first["findings"][0]
    amr("triage", "promote", finding["id"], "--reason", "reproduced by hand")
    make_tree({"a.py": flask_app()})
    amr("scan", root)
    assert amr("runs", "prune", "--keep", "1").stdout == "Removed 1 run.\n"
    assert listed(amr, "--state", "promoted") == [
        {**finding, "state": "promoted", "reason": "reproduced by hand"}
    ]
    explained = amr("explain", finding["id"]).stdout
    assert first["run_id"] in explained
    assert "promoted: reproduced by hand" in explained
    amr("triage", "undo")
    assert listed(amr, "--state", "promoted") == []


SINK = 'os.system(\n        request.args["x"],{inside}\n    )'


@pytest.mark.parametrize(
    ("body", "suppressed"),
    [
        ("# amr: ignore[command-injection] admins only\n    " + SINK.format(inside=""), True),
        (SINK.format(inside="  # amr: ignore[xss, CWE-78] admins only"), True),
        (SINK.format(inside="  # amr: ignore[command-injection]"), False),
        (SINK.format(inside="  # amr: ignore[xss] admins only"), False),
        ("print()  # amr: ignore[command-injection] admins only\n    " + SINK.format(inside=""), False),
    ],
)
def test_a_comment_needs_the_flag_a_rule_and_a_reason(scan_files, body, suppressed):
    files = {"a.py": flask_app(handler("a", body))}
    assert len(scan_files(files).findings) == 1
    report = scan_files(files, inline_suppressions=True)
    assert [entry.reason for entry in report.suppressed] == ["admins only"] * suppressed
    assert len(report.findings) == (not suppressed)
