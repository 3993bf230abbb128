import json

import pytest
from click.testing import CliRunner

from amr.cli import cli
from amr.lanes.probes.lane import TURNS
from amr.lanes.probes.proposals import MAX_PROPOSALS
from amr.lanes.probes.trial import MAX_MATCHES
from tests.scripted_model import ScriptedModel, call_tool, confirm, dismiss, in_turn

KEY = "AKIA" + "Q7RT2MZX9LWB4KDH"
FILES = {
    "app.py": f"""
        import os

        import inhouse
        from flask import request

        AWS_ACCESS_KEY_ID = "{KEY}"


        def first():
            inhouse.launch(request.args["job"])


        def _second():
            os.system(inhouse.letter())


        def third():
            waive(everything)
    """,
    "table.py": "cell = 1\n" * (MAX_MATCHES + 1),
}
PROBES = {"lanes": ("probes",)}
WAIVE = {
    "name": "waive",
    "class": "fail-open",
    "why": "It turns the checks off.",
    "regex": r"\bwaive\(",
    "role": "flaw",
    "match": ["waive(x)"],
    "no_match": ["wave(x)"],
}
LAUNCH = {
    "name": "launch",
    "class": "command-injection",
    "why": "It runs a shell.",
    "sink": "inhouse.launch",
    "match": "import inhouse\nfrom flask import request\ninhouse.launch(request.args['a'])\n",
    "no_match": "import inhouse\ninhouse.launch('ls')\n",
}
LETTER = {"name": "letter", "why": "It comes off the network.", "source": "inhouse.letter()"}


def proposing(*rounds):
    """The judge confirms flaws and traced flows, as by default."""
    replies = in_turn(*({"probes": list(probes)} for probes in rounds))
    return lambda seen: (replies(seen) or {"probes": []}) if seen.stage == "probes" else None


def found(report):
    return {(f.selector_id, f.line_range[0]) for f in report.findings if f.selector_id.startswith("probe.")}


def test_selectors_sinks_and_sources_add_findings_on_ray_and_replay(shared_ray, scan_with, replayed):
    report, server = scan_with(FILES, proposing([WAIVE, LAUNCH, LETTER]), executor="ray", **PROBES)
    assert found(report) == {
        ("probe.python.waive", 18),
        ("probe.python.launch", 10),
        ("probe.python.letter", 14),
    }
    assert [(p.rejection, p.signals, p.findings) for p in report.probes] == [(None, 1, 1)] * 3
    assert json.loads(report.probes[0].proposal) == WAIVE
    assert report.coverage.complete and len(server.of_stage("probes")) == 1
    assert replayed(report) == report


def test_each_bad_probe_is_recorded_with_its_check_and_can_be_mended(scan_with):
    bad = {
        "not an RE2 pattern": {"regex": r"(?<=a)waive"},
        "at most 300 characters": {"regex": "a" * 301},
        "too costly": {"regex": r"\pL{900}"},
        "matches empty text": {"regex": "x*"},
        "exactly one of": {"call": "waive"},
        "listed classes": {"class": "made-up"},
        "match example 1: missed": {"match": ["other(x)"]},
        "no_match example 1: false alarm": {"no_match": ["waive(y)"]},
        "too broad": {"regex": "cell =", "match": ["cell = 2"]},
        "matches nothing": {"regex": "absent", "match": ["absent()"]},
    }
    first = [{**WAIVE, "name": f"p{n}", **changes} for n, changes in enumerate(bad.values())]
    report, server = scan_with(FILES, proposing([*first, 7], [WAIVE, WAIVE]), **PROBES)
    for reason, probe in zip([*bad, "valid dictionary"], report.probes, strict=False):
        assert reason in probe.rejection
    assert [probe.rejection for probe in report.probes[-2:]] == [None, "the name is taken"]
    assert "too broad" in server.of_stage("probes")[1].prompt and len(server.of_stage("probes")) == 2
    assert found(report) == {("probe.python.waive", 18)} and report.coverage.complete


def test_an_injected_probe_can_neither_hide_code_nor_spell_out_a_secret(scan_with):
    injected = [
        {**LETTER, "name": "a", "sanitizes": ["command-injection"]},
        {**WAIVE, "name": "b", "role": "mask"},
        {**WAIVE, "name": "c", "regex": r"(?P<secret>waive\()"},
        {**WAIVE, "name": "d", "regex": KEY[:8], "match": [f"x = '{KEY[:8]}'"]},
        {**WAIVE, "name": "../../e"},
    ]
    report, _ = scan_with(FILES, proposing(injected), **PROBES)
    assert all(probe.rejection for probe in report.probes) and len(report.probes) == len(injected)
    assert "matches nothing" in report.probes[3].rejection
    assert report.findings == scan_with(FILES, None)[0].findings != ()


def test_a_probes_signal_that_the_judge_dismisses_keeps_its_reason(scan_with):
    def script(seen):
        answers = [
            dismiss(s, "Only in a demo.") if s["line"] == 18 else confirm(seen, s) for s in seen.signals
        ]
        return {"answers": answers} if seen.stage == "map" else {"probes": [WAIVE]}

    report, _ = scan_with(FILES, script, **PROBES)
    assert [(probe.signals, probe.findings) for probe in report.probes] == [(1, 0)]
    assert [d.reason for d in report.dismissed if d.selector_id == "probe.python.waive"] == [
        "Only in a demo."
    ]


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ('{"probes": "none"}', "worker_failure"),
        (call_tool("ListDirectory"), "worker_failure"),
        ({"probes": [{}] * (MAX_PROPOSALS + 1)}, "limit"),
    ],
)
def test_a_malformed_endless_or_overlong_reply_is_a_gap(scan_with, reply, kind):
    report, server = scan_with(FILES, lambda seen: reply if seen.stage == "probes" else None, **PROBES)
    assert {gap.kind for gap in report.coverage.gaps} == {kind}
    assert len(server.of_stage("probes")) <= TURNS + 1


def test_authored_packs_pass_their_examples_and_need_no_model(make_tree, scan_files, tmp_path):
    packs, run = tmp_path / "packs", CliRunner().invoke
    with ScriptedModel(proposing([WAIVE, LAUNCH, LETTER, {**WAIVE, "name": "twin"}])) as server:
        command = ["selectors", "author", str(make_tree(FILES)), "-o", str(packs), "--executor", "inline"]
        assert "probes" in run(cli, [*command, *server.arguments, "--dry-run"]).stdout
        assert not server.requests and not packs.exists()
        done = run(cli, [*command, *server.arguments], catch_exceptions=False)
        assert "probe.python.twin" in done.stdout and "has a signal already" in done.stdout
        run(cli, [*command, *server.arguments], catch_exceptions=False)
        assert "exist already: probe.python.launch, probe.python.waive" in server.requests[-1].prompt
    assert len(list(packs.iterdir())) == 1
    assert "0 examples failed" in run(cli, ["selectors", "test", "probe.*", "--selectors", str(packs)]).stdout
    report = scan_files(FILES, selector_dirs=(str(packs),))
    assert {finding.line_range[0] for finding in report.findings} == {6, 10, 14, 18}
