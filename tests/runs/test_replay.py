import json
import shutil
import zlib

import pytest

from amr.errors import ConfigError, StoreError
from amr.pipeline import dry_run, scan
from amr.records.options import ScanOptions
from amr.replay import replay
from amr.store.database import Database
from amr.store.runs import find_run
from tests.scripted_model import ScriptedModel, call_tool, http_error, only
from tests.support import flask_app, handler

KEY = "k3Qz9vLw" + "T7xYb2Nc8RfH5mJd"
FILES = {
    "a.py": flask_app(handler("a")),
    "b.py": flask_app(handler("b")),
    "settings.py": f'SECRET_KEY = "{KEY}"\n',
}


def replayed(run_id):
    database = Database()
    return replay(database, find_run(database, run_id))


def grep_first(seen):
    return call_tool("Grep", pattern="SECRET_KEY") if seen.tools and not seen.tool_results else None


@pytest.mark.parametrize(
    "script",
    [
        grep_first,
        lambda seen: "nonsense" if seen.stage == "map" and "b.py" in seen.prompt else None,
        only("skeptic", "nonsense"),
        only("rank", http_error(400)),
    ],
)
def test_a_replay_needs_no_provider_and_no_checkout(make_tree, script):
    root = make_tree(FILES)
    with ScriptedModel(script) as server:
        report = scan(ScanOptions((str(root),), executor="inline", batch_size=1, **server.options))
    shutil.rmtree(root)
    assert report.findings
    assert replayed(report.run_id) == report


def test_a_replay_is_built_from_the_responses(scan_files):
    with ScriptedModel() as server:
        report = scan_files({"a.py": FILES["a.py"]}, **server.options)
    database = Database()
    refutation = json.dumps({"refuted": True, "reason": "Edited."})
    for (stored,) in database.rows("SELECT response FROM calls WHERE stage = 'skeptic'"):
        edited = json.dumps({**json.loads(database.blob(stored)), "text": refutation}).encode()
        database.rows("UPDATE calls SET response = ? WHERE response = ?", database.put_blob(edited), stored)
    assert [finding.skeptic.reason for finding in replayed(report.run_id).findings] == ["Edited."]


def test_responses_that_cannot_be_checked_again_leave_the_stored_report_with_a_note(scan_files):
    with ScriptedModel() as server:
        report = scan_files(FILES, **server.options)
    Database().rows("UPDATE calls SET status = 'error'")
    again = replayed(report.run_id)
    assert (again.findings, again.coverage) == (report.findings, report.coverage)
    assert "as it was stored" in again.notes[0]


def test_a_static_run_replays_in_another_format_without_its_baseline(amr, make_tree, tmp_path):
    root, baseline = make_tree(FILES), tmp_path / "baseline.json"
    amr("scan", root, "--format", "json", "-o", baseline)
    first = amr("scan", root, "--baseline", baseline, "--format", "sarif")
    baseline.unlink()
    again = amr("replay", "latest", "--format", "sarif")
    assert (again.returncode, again.stdout) == (0, first.stdout)


def test_no_secret_is_stored_or_sent(scan_files, amr_home):
    with ScriptedModel(grep_first) as server:
        scan_files(FILES, **server.options)
    database = Database()
    packed = "SELECT data FROM blobs UNION SELECT input FROM steps UNION SELECT output FROM steps"
    stored = [zlib.decompress(row[0]) for row in database.rows(f"{packed} UNION SELECT report FROM runs")]
    stored += [path.read_bytes() for path in amr_home.glob("store.sqlite*")]
    assert any(b"SECRET_KEY" in data for data in stored)
    assert not any(KEY.encode() in data for data in stored)
    assert not any(KEY in json.dumps(seen.body) for seen in server.requests)


def test_a_dry_run_estimates_each_stage_and_calls_nothing(amr, make_tree):
    root = make_tree(FILES)
    with ScriptedModel() as server:
        options = ScanOptions((str(root),), price=(3, 15), **server.options)
        forecast = dry_run(options)
    assert server.requests == []
    assert {stage.stage for stage in forecast.stages} == {"map", "skeptic", "cluster", "rank", "chain"}
    assert forecast.cost_usd == pytest.approx(
        (3 * forecast.tokens.input + 15 * forecast.tokens.output) / 1e6, abs=1e-5
    )
    with pytest.raises(StoreError, match="dry run"):
        replayed(forecast.run_id)
    static = amr("scan", root, "--dry-run", "--format", "json")
    assert (static.returncode, json.loads(static.stdout)["calls"]) == (0, 0)


def test_an_expensive_scan_stops_before_any_spend(scan_files):
    with ScriptedModel() as server, pytest.raises(ConfigError, match=r"over \$20(.|\n)*--max-cost"):
        scan_files(FILES, price=(1e5, 1e5), **server.options)
    assert server.requests == []


@pytest.mark.parametrize(
    ("script", "promoted"),
    [(None, 2), (only("skeptic", {"refuted": True, "reason": "No."}), 0), (only("skeptic", "nonsense"), 0)],
)
def test_auto_promotion_needs_a_skeptic_that_ran_and_did_not_refute(scan_files, script, promoted):
    with ScriptedModel(script) as server:
        scan_files({"a.py": FILES["a.py"], "b.py": FILES["b.py"]}, auto_promote="P1", **server.options)
    assert Database().value("SELECT count(*) FROM findings") == promoted
