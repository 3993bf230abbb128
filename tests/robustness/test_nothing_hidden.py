"""A cache, a rejection or a stage that did not run never makes a scan look cleaner than it is."""

import io
import json
import re
import shutil

import pytest

from amr.catalog.profile import load_profile
from amr.cli.progress import showing_progress
from amr.errors import ProviderError
from amr.pipeline import scan
from amr.records.options import ScanOptions
from amr.report.formats import FORMATS, write_report
from tests.scripted_model import ScriptedModel, default_reply, http_error, in_turn, only, response
from tests.support import DEBUG_SERVER, wait_until

PACK = """
languages: [python]
selectors:
  - id: acme.shell
    weakness: command-injection
    role: sink
    sinks: [{call: acme.%s, value: 0}]
    examples: {match: [unused], no_match: [unused]}
"""


def test_an_incremental_scan_applies_an_edited_pack_to_unchanged_code(make_tree, scan_files):
    def lines_found(function):
        packs = make_tree({"acme.yaml": PACK % function}, "packs")
        code = "import acme\nfrom flask import request\nacme.one(request.data)\nacme.two(request.data)\n"
        report = scan_files({"a.py": code}, selector_dirs=(str(packs),), incremental=True)
        return [finding.line_range[0] for finding in report.findings]

    assert (lines_found("one"), lines_found("two")) == ([3], [4])


def test_an_incremental_scan_asks_again_under_another_prompt_or_model(scan_files, tmp_path):
    profile = shutil.copytree(load_profile("security").folder, tmp_path / "own")
    with ScriptedModel() as server:

        def calls(model):
            server.requests.clear()
            options = {"map_model": model, "api_base": server.url, "profile": str(profile)}
            scan_files({"a.py": DEBUG_SERVER}, incremental=True, **options)
            return len(server.requests)

        assert [calls("openai/one"), calls("openai/one"), calls("openai/two")] == [1, 0, 1]
        (profile / "prompts/method.md").write_text("Read each caller.")
        assert calls("openai/two") == 1


def test_a_retired_reduce_model_stops_the_scan(scan_files):
    retired = ScriptedModel(only("skeptic", http_error(404)))
    with retired as server, pytest.raises(ProviderError, match="does not know the model"):
        scan_files({"a.py": DEBUG_SERVER}, **server.options)


def test_the_spend_shows_while_a_scan_waits_for_the_model(make_tree, capfd, monkeypatch):
    monkeypatch.setattr("amr.recording._SPEND_SECONDS", 0.01)
    monkeypatch.setattr("amr.cli.progress._LOG_SECONDS", 0)
    shown = []

    def is_shown():
        shown.extend(re.findall(r"[1-9]\d* tokens, \$\d+\.\d\d", capfd.readouterr().err))
        return shown

    root = make_tree({"a.py": DEBUG_SERVER})
    paid = in_turn(
        lambda seen: response(default_reply(seen), usage=(300, 200)), lambda _: wait_until(is_shown)
    )
    with ScriptedModel(paid) as server, showing_progress() as progress:
        scan(ScanOptions((str(root),), executor="inline", price=(1000, 1000), **server.options), progress)
    assert shown[0] == "500 tokens, $0.50"


def test_a_rejection_covers_no_new_secret_on_its_line_and_an_unused_one_is_named(scan_files, tmp_path):
    old, new = ({"a.py": f'DB_PASSWORD = "{value}"\n'} for value in ("k9!Rt2mQx", "w4!Zp7nLc"))
    (finding,) = scan_files(old).findings
    decision = {"finding_id": finding.id, "code_digest": finding.code_digest, "decision": "rejected"}
    path = tmp_path / "decisions.json"
    path.write_text(json.dumps({"format_version": 1, "decisions": [{**decision, "reason": "revoked"}]}))
    assert not scan_files(old, decisions=str(path)).findings
    report = scan_files(new, decisions=str(path))
    assert (len(report.findings), report.suppressed) == (1, ())
    assert finding.id in report.notes[0]


def test_a_weak_password_beside_a_reported_secret_is_masked_in_every_format(scan_files):
    token = "q8Zr4Tn1Vb7Kx2Lm9Pw3Hs6D"
    report = scan_files(
        {
            "a.py": f'connect(api_token="{token}", password="sunflower")\n',
            "b.yaml": f'user: shop\npassword: marigold\napi_token: "{token}"\n',
        }
    )
    assert {finding.file for finding in report.findings} == {"a.py", "b.yaml"}
    for name in FORMATS:
        write_report(report, name, "P1", stream := io.StringIO())
        text = stream.getvalue()
        assert [secret for secret in (token, "sunflower", "marigold") if secret in text] == []
