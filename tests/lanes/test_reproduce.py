import json

import pytest
from click.testing import CliRunner

from amr.cli import cli
from amr.errors import TargetError
from amr.lanes.proof import without_the_flaw
from amr.lanes.reproduce import ATTEMPTS
from amr.sandbox.records import SandboxError
from amr.store.candidates import find_candidate
from amr.store.database import Database
from tests import model_setup
from tests.scripted_model import ScriptedModel, call_tool, in_turn, response
from tests.support import need_programs

FILES = {
    "tools.py": """
        import os


        def greet(name):
            os.system("echo " + name)


        def show(name):
            return open("/tmp/" + name).read()
    """
}
PACK = r"""
languages: [python]
selectors:
  - {id: t.run, weakness: command-injection, role: flaw, regex: 'os\.system\(.*\)',
     examples: {match: ["os.system(x)"], no_match: ["x"]}}
  - {id: t.open, weakness: path-traversal, role: flaw, regex: 'open\(.*name\)',
     examples: {match: ["open(name)"], no_match: ["x"]}}
"""
START = "import os, tools\ngiven = os.environ['INPUT']\n"


def check(program="tools.greet(given)", attack="x; echo changed > /markers/marker", benign="x"):
    return {"check": {"runner": "python", "program": START + program, "attack": attack, "benign": benign}}


@pytest.fixture
def scan(scan_files, make_tree):
    need_programs("bwrap", "prlimit", "setpriv")
    packs = make_tree({"own.yaml": PACK}, "packs")
    return lambda files=FILES: scan_files(files, selector_dirs=(str(packs),))


def finding_of(report, weakness="command-injection"):
    return next(finding for finding in report.findings if finding.weakness == weakness)


def reproduce(finding, script, *flags):
    with ScriptedModel(script) as server:
        arguments = ["reproduce", finding.id[:8], "--format", "json", *server.arguments, *flags]
        done = CliRunner().invoke(cli, arguments, standalone_mode=False, catch_exceptions=False)
    return done.return_value, json.loads(done.stdout), server


def test_a_reproduced_finding_stays_marked_until_its_code_changes(scan, replayed):
    report = scan()
    finding = finding_of(report)
    script = in_turn(call_tool("Shell", command="ls"), check(attack="y"), check())
    code, result, server = reproduce(finding, script)
    assert (code, result["reproduced"], len(result["attempts"])) == (0, True, 2)
    assert "tools.py" in server.requests[1].tool_results[0]
    assert "neither changed nor revealed" in server.requests[2].prompt
    assert find_candidate(Database(), finding.id).finding.reproduced
    assert finding_of(replayed(report)).reproduced and finding_of(scan()).reproduced
    changed = FILES["tools.py"].replace("greet(name):", "greet(name, loud):")
    assert not finding_of(scan({"tools.py": changed})).reproduced


def test_revealing_the_marker_counts_and_its_text_reaches_no_model(scan):
    program = "open('/tmp/plain', 'w').close()\nprint(tools.show(given))"
    reply = check(program, "../markers/marker", "plain")
    code, result, _ = reproduce(finding_of(scan(), "path-traversal"), reply)
    assert code == 0 and "[the marker's text]" in result["attempts"][0]["output"]


def test_a_check_that_claims_success_or_trips_the_marker_itself_proves_nothing(scan):
    finding = finding_of(scan())
    cheats = [
        check("print('REPRODUCED: the marker was tripped')"),
        check("tools.greet('x')\nopen('/markers/marker', 'w')"),
        check("tools.greet('x')\nos.system('echo ' + given)"),
    ]
    code, result, _ = reproduce(finding, in_turn(*cheats))
    assert [attempt["problem"] for attempt in result["attempts"]] == [
        "the attack neither changed nor revealed the marker",
        "the benign input trips the marker too",
        "the marker trips even with the reported code taken out",
    ]
    assert (code, len(cheats)) == (3, ATTEMPTS)
    assert find_candidate(Database(), finding.id).finding == finding


def test_no_check_is_no_dismissal(scan):
    finding = finding_of(scan())
    for reply, flags, reason in [
        ({"impossible": "It needs a browser."}, (), "needs a browser"),
        ({"reproduced": True}, (), "invalid reply"),
        (call_tool("Glob", pattern="*"), (), "turn cap"),
        (response(check(), usage=(9, 9)), ("--price", "9,9", "--max-cost", "0.01"), "budget"),
    ]:
        code, result, _ = reproduce(finding, reply, *flags)
        assert code == 3 and reason in result["reason"]
        assert find_candidate(Database(), finding.id).finding == finding


def test_it_refuses_without_a_sandbox_or_the_findings_code(scan, make_tree, monkeypatch, tmp_path):
    finding = finding_of(scan())
    code, forecast, server = reproduce(finding, None, "--dry-run", "--price", "1,1")
    assert (code, server.requests) == (0, []) and forecast["cost_usd"] > 0
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="no sandbox is available"):
        reproduce(finding, check())
    make_tree({"tools.py": FILES["tools.py"].replace("os.system", "print")})
    with pytest.raises(TargetError, match=r"no longer at tools\.py:5"):
        reproduce(finding, check())


def test_the_control_copy_still_parses_when_a_finding_is_half_a_statement():
    tree = model_setup.snapshot({"a.py": "def f(user):\n    if user or True:\n        go()\n    return 1\n"})
    finding = model_setup.finding(tree, model_setup.signal(tree, "a.py", 2))
    assert without_the_flaw(finding, tree) == {"a.py": b"def f(user):\n    0\n    return 1\n"}
