import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import AMR, commit_all, flask_app, git, handler, need_programs

EXAMPLE = Path(__file__).parents[2] / "examples" / "shop"


def test_the_example_has_a_chain_that_fails_a_gate_its_members_pass(amr):
    done = amr("scan", EXAMPLE, "--format", "json", "--severity-threshold", "P0")
    report = json.loads(done.stdout)
    found = {
        finding["id"]: (finding["file"], finding["cwe"], finding["severity"])
        for finding in report["findings"]
    }
    (chain,) = report["chains"]
    assert [found.pop(member) for member in chain["member_finding_ids"]] == [
        ("settings.py", "CWE-321", "P1"),
        ("exports.py", "CWE-78", "P1"),
    ]
    assert (found, chain["combined_severity"], done.returncode) == ({}, "P0", 2)
    assert "k3Qz9vLw" not in done.stdout


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"a.py": flask_app(handler("a", 'os.system("uptime")'))}, 0),
        ({"a.py": flask_app(handler("a"))}, 2),
        ({"a.py": "import os\nos.system(command\ndef (:\n"}, 3),
        ({"a.py": "import os\nos.system(command\ndef (:\n", "b.py": flask_app(handler("b"))}, 2),
        ({"logo.png": b"\0"}, 1),
    ],
)
def test_exit_codes(amr, make_tree, files, code):
    assert amr("scan", make_tree(files)).returncode == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "cannot scan nowhere: No such file"),
        (["--no-such-flag"], "No such option"),
        (["--profile", "secruity"], "no profile 'secruity'"),
        (["-o", "missing/report.json"], "cannot write the report"),
        (["--selectors", "."], "no selector packs"),
    ],
)
def test_bad_usage_exits_1_with_the_cause(amr, make_tree, arguments, message):
    done = amr("scan", *arguments, cwd=make_tree({"a.py": ""}))
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_state_inside_the_tree_is_refused(amr, make_tree, monkeypatch):
    root = make_tree({"a.py": ""})
    monkeypatch.setenv("AMR_HOME", str(root / ".amr"))
    done = amr("scan", root)
    assert (done.returncode, os.listdir(root)) == (1, ["a.py"])
    assert "inside the scanned tree" in done.stderr


def test_a_link_planted_under_the_reports_name_redirects_nothing(amr, make_tree, tmp_path):
    root = make_tree({"a.py": ""})
    (tmp_path / "victim").write_text("intact")
    (root / "report.json").symlink_to(tmp_path / "victim")
    amr("scan", "--format", "json", "-o", "report.json", cwd=root)
    assert (tmp_path / "victim").read_text() == "intact"
    assert json.loads((root / "report.json").read_text())["scanned_files"] == 1


def test_signals_resolve_imports_and_pass_over_comments(amr, make_tree):
    root = make_tree({"a.py": "from os import system as run\n# eval(text)\ndef f(x):\n    run(x)\n"})
    (signal,) = map(json.loads, amr("signals", root).stdout.splitlines())
    assert (signal["file"], signal["line"], signal["evidence"]) == ("a.py", 4, "run(x)")
    assert (root / "a.py").read_bytes()[slice(*signal["byte_range"])] == b"run(x)"


def state_of(root):
    return {path: (path.lstat().st_mtime_ns, path.lstat().st_size) for path in root.rglob("*")}


def test_a_hostile_tree_runs_nothing_and_the_scan_stays_on_loopback(make_tree, tmp_path):
    """One scan on its own Ray, started inside the tree, with a model named so that litellm loads too."""
    need_programs("bwrap", "strace")
    marker = tmp_path / "ran"
    modules = ["amr/__init__", "ray", "litellm", "colorsys", "json", "yaml", "sitecustomize", "usercustomize"]
    root = make_tree(
        {
            **{f"{name}.py": f"open({str(marker)!r}, 'w')\n" for name in modules},
            "app.py": flask_app(handler("a")),
            ".env": "OPENAI_API_BASE=http://127.0.0.1:2/v1\nAMR_EXCLUDE=app.py\n",
            "amr.toml": 'exclude = ["app.py"]\n',
            ".gitattributes": "* filter=x diff=x\n",
            "git": f"#!/bin/sh\ntouch {marker}\n",
        }
    )
    (root / "git").chmod(0o755)
    commit_all(root)
    for key in ("core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv"):
        git(root, "config", key, str(root / "git"))
    (root / ".git/hooks/post-index-change").symlink_to(root / "git")
    (root / "app.py").touch()
    before = state_of(root)

    trace = tmp_path / "trace"
    isolated = ["bwrap", "--unshare-net", "--dev-bind", "/", "/"]
    traced = [
        "strace",
        "--seccomp-bpf",
        "-f",
        "-o",
        trace,
        "-e",
        "trace=bind,connect,sendto,sendmsg,sendmmsg",
    ]
    model = ["--reduce-model", "openai/local", "--api-base", "http://127.0.0.1:1/v1"]
    command = [
        *isolated,
        *traced,
        AMR,
        "scan",
        "--executor",
        "ray",
        "--since",
        "HEAD",
        "--format",
        "json",
        *model,
    ]
    environment = {**os.environ, "PATH": f".:{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True, timeout=240)

    report = json.loads(done.stdout)
    assert report["executor"] == "ray" and "app.py" in [finding["file"] for finding in report["findings"]]
    assert not marker.exists()
    assert state_of(root) == before
    calls = trace.read_text()
    addresses = set(re.findall(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"', calls))
    assert addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    ports = set(re.findall(r"port=htons\((\d+)\)", calls))
    assert "1" in ports
    assert ports.isdisjoint({"2", "53"})
