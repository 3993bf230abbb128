"""A file that the user hands to amr gives the clean file's result, or a message that names the cause."""

import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from amr.bench.manifest import read_manifest
from amr.catalog.catalog import load_catalog
from amr.catalog.profile import load_profile
from amr.cli import cli
from amr.cli.commands.scan import command as scan_command
from amr.errors import ConfigError
from amr.execute.runtime_env import runtime_env_of
from amr.lanes.saved.reading import read_saved
from amr.nightly.config import load_config
from amr.records.options import ScanOptions
from amr.review.baseline import read_report
from amr.review.decisions import read_decisions
from amr.surveys.export import read_export
from tests.profiles.osv_records import advisory
from tests.sample_reports import full_report


def settings(path):
    return scan_command.make_context("scan", ["--config", str(path)]).params


def packs(path):
    catalog = load_catalog(load_profile("code-review"), [], [str(path.parent)])
    return [loaded.pack for loaded in catalog.packs if path.parent in loaded.path.parents]


def pretty(value):
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


PACK = "# café\nlanguages: [python]\nmodels:\n  - name: acme.receive\n    source: remote\n"
NIGHTLY = "# café\nrepositories:\n  - name: shop\n    url: ../shop\n"
PLACE = {"physicalLocation": {"artifactLocation": {"uri": "a.py"}, "region": {"startLine": 3}}}
RUN = {"tool": {"driver": {"name": "x"}}, "results": [{"ruleId": "r", "locations": [PLACE]}]}
CASE = {"id": "A", "repo": "a/b", "commit": "c", "language": "python", "class": "xss", "note": "café"}
LABEL = {"file": "a.py", "start": 1, "end": 2}
DECISION = {"finding_id": "a", "code_digest": "b", "decision": "rejected", "reason": "behind the VPN"}
# The name, the clean text, the reader, and a part of what it must read.
FILES = {
    "settings": ("a.toml", '# café\nexclude = [\n  "legacy/",\n]\n', settings, "legacy/"),
    "pack": ("a.yaml", PACK, packs, "acme.receive"),
    "nightly": ("a.yaml", NIGHTLY, load_config, "../shop"),
    "runtime-env": (
        "a.yaml",
        "# café\npip:\n  - amr-scan\n",
        lambda path: runtime_env_of(ScanOptions((), runtime_env=str(path))),
        "amr-scan",
    ),
    "manifest": ("a.jsonl", json.dumps({**CASE, "locations": [LABEL]}) + "\n", read_manifest, "a.py"),
    "sarif": (
        "a.sarif",
        pretty({"runs": [RUN], "properties": {"note": "café"}}),
        lambda path: read_saved(str(path), None, ""),
        "lines=(3, 3)",
    ),
    "baseline": ("a.json", json.dumps(asdict(full_report()), indent=2), read_report, "app/views.py"),
    "decisions": (
        "a.json",
        pretty({"format_version": 1, "decisions": [DECISION]}),
        read_decisions,
        "behind the VPN",
    ),
    "advisories": (
        "a.json",
        pretty(advisory(credits="café")),
        lambda path: read_export(path.parent, {("PyPI", "flask")}),
        "TEST-1",
    ),
}
SAVES = [
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: f"\ufeff{text}".encode("utf-16-be"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.encode("latin-1"),
    lambda text: text.rstrip().encode(),
    lambda text: f"\n{text}\n\n".replace("\n", " \n").encode(),
]


@pytest.mark.parametrize("kind", FILES)
def test_each_reads_the_same_however_it_was_saved_or_named(make_tree, kind):
    name, text, read, part = FILES[kind]
    variants = [(name, save(text)) for save in SAVES]
    variants += [(other, text.encode()) for other in (name.upper(), f"ünï (1) {name}")]
    if not name.endswith(".yaml"):
        variants.append((name, re.sub(r"(?m)^ +", "\t", text).encode()))
    clean = read(make_tree({name: text}) / name)
    assert part in repr(clean)
    for number, (other, data) in enumerate(variants):
        assert read(make_tree({other: data}, f"variant{number}") / other) == clean, number


@pytest.mark.parametrize("kind", FILES)
def test_one_that_is_missing_binary_or_endlessly_nested_is_refused_by_name(make_tree, kind):
    name, _, read, _ = FILES[kind]
    nested = b"a = " * (kind == "settings") + b"[" * 50_000
    for number, files in enumerate([{}, {name: b"PK\x03\x04\x00\xff"}, {name: nested}]):
        with pytest.raises(ConfigError, match=f"damaged{number}"):
            read(make_tree(files, f"damaged{number}") / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NIGHTLY.replace("  ", "\t"), r"(?s)a.yaml:3: .*spaces, not tabs"),
        (f"{NIGHTLY}    ref: 2024-13-45\n", "a.yaml:5: not a valid timestamp: quote it"),
        (f"{NIGHTLY}---\n{NIGHTLY}", "a.yaml:5: expected a single document"),
        (f"{NIGHTLY}repositories: []\n", "a.yaml:5: repeated key 'repositories'"),
        (NIGHTLY.encode("utf-16-le"), "Save it as UTF-8"),
        ("# nothing yet\n", "a.yaml is empty"),
    ],
)
def test_a_slip_in_yaml_is_named(make_tree, text, cause):
    with pytest.raises(ConfigError, match=cause):
        load_config(make_tree({"a.yaml": text}) / "a.yaml")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{name: a, flows: "--1 -> result"}', "expected `from -> to`"),
        ('{name: a, flows: "² -> result"}', "expected `from -> to`"),
        (f'{{name: "{"{a,b}" * 40}", clean: true}}', "more than 2000 names"),
    ],
    ids=["sign", "superscript", "braces"],
)
def test_notation_that_the_flow_engine_could_not_use_is_refused_on_load(make_tree, row, cause):
    with pytest.raises(ConfigError, match=f"a.yaml:3: .*{cause}"):
        packs(make_tree({"a.yaml": f"languages: [python]\nmodels:\n  - {row}\n"}) / "a.yaml")


def test_hidden_files_beside_packs_are_not_packs(make_tree):
    root = make_tree({"a.yaml": PACK, "._a.yaml": b"\0\5\26\7", ".github/workflows/ci.yml": "on: push\n"})
    assert len(packs(root / "a.yaml")) == 1


def test_a_profile_loads_its_packs_under_either_suffix(tmp_path):
    folder = shutil.copytree(load_profile("dead-code").folder, tmp_path / "own")
    before = load_catalog(load_profile(str(folder)), []).selectors
    (folder / "selectors/python.yaml").rename(folder / "selectors/python.YML")
    assert load_catalog(load_profile(str(folder)), []).selectors == before


def test_paths_in_settings_start_at_the_file_or_the_home_folder(make_tree):
    root = make_tree({"a.toml": 'profile = "./own"\nselectors = ["packs", "~/packs"]\n'})
    given = settings(root / "a.toml")
    assert given["profile"] == str(root / "own")
    assert given["selector_dirs"] == (str(root / "packs"), str(Path.home() / "packs"))


def test_a_report_with_an_upper_case_suffix_is_a_file_and_not_a_run(make_tree, monkeypatch, capsys):
    monkeypatch.chdir(make_tree({"OLD.JSON": FILES["baseline"][1]}))
    cli.main(["report", "OLD.JSON", "--format", "json"], standalone_mode=False)
    assert json.loads(capsys.readouterr().out)["run_id"] == full_report().run_id


def test_lock_files_and_gitignore_as_windows_saves_them(scan_files, make_tree):
    records = make_tree({"a.json": pretty(advisory())}, "osv")
    files = {
        "requirements.txt": "# café\nflask==1.0\n",
        ".gitignore": "old/\n",
        "old/requirements.txt": "x\n",
    }
    saved = {path: SAVES[1](text) for path, text in files.items()}
    report = scan_files(saved, profile="dependency-audit", advisories=str(records))
    assert [(finding.file, finding.line_range) for finding in report.findings] == [
        ("requirements.txt", (2, 2))
    ]
    assert report.coverage.complete
