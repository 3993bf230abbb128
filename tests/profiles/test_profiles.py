import json

import pytest

from amr.catalog.catalog import load_catalog
from amr.catalog.profile import load_profile
from amr.examples import run_examples
from amr.replay import replay
from amr.store.database import Database
from amr.store.runs import find_run
from tests.profiles.osv_records import advisory
from tests.support import results_of

PROJECT = {
    "requirements.txt": "flask==1.0\n",
    "app.py": "import flask\n\ndef remember(item, seen=[]):\n    seen.append(item)\n",
}


@pytest.mark.parametrize("name", ["code-review", "dead-code"])
def test_selector_examples(name):
    catalog = load_catalog(load_profile(name))
    ids = {name for name, selector in catalog.selectors.items() if selector.role != "mask"}
    assert ids
    assert list(map(str, run_examples(catalog, ids))) == []


@pytest.mark.parametrize(
    ("profile", "title"),
    [
        ("code-review", "Default argument that the function changes"),
        ("dead-code", "remember is never used"),
        ("dependency-audit", "flask 1.0 has 1 known vulnerability"),
    ],
)
def test_one_report_however_it_is_run(scan_files, export, shared_ray, profile, title):
    options = {"profile": profile, "advisories": export(advisory()) if "audit" in profile else None}
    report = scan_files(PROJECT, **options)
    assert [finding.title for finding in report.findings] == [title]
    assert report.coverage.complete
    for again in (
        scan_files(PROJECT, **options, incremental=True),
        scan_files(PROJECT, **options, executor="ray"),
        replay(Database(), find_run(Database(), report.run_id)),
    ):
        assert results_of(again) == results_of(report)


def test_the_command_takes_a_relative_export(amr, make_tree, export, tmp_path):
    export(advisory())
    flags = "--profile", "dependency-audit", "--advisories", "osv", "--format", "json"
    result = amr("scan", make_tree(PROJECT), *flags, cwd=tmp_path)
    assert result.returncode == 2
    assert json.loads(result.stdout)["findings"][0]["file"] == "requirements.txt"


def test_only_a_mention_outside_a_definition_keeps_it_alive(scan_files):
    files = {
        "a.py": """
            def _recurses(n):
                n = _recurses_not(n)
                n = _recurses(n)
                return n

            def _recurses_not(n): pass
            def in_template(): pass
            def twice(): pass
            def café(): pass

            @app.route("/")
            def index(): pass
        """,
        "b.py": "def twice(): pass\ncafé()\n",
        "page.html": "{{ in_template() }}",
        "c.ts": "export function $used() {}\nexport function spare() {\n}; $used()\n",
    }
    report = scan_files(files, profile="dead-code")
    assert sorted((f.file, f.evidence, f.severity) for f in report.findings) == [
        ("a.py", "_recurses", "P1"),
        ("a.py", "twice", "P2"),
        ("b.py", "twice", "P2"),
        ("c.ts", "spare", "P2"),
    ]
    assert sum(report.coverage.deferred.values()) == 1


def test_an_incremental_scan_sees_a_use_go_from_another_file(scan_files):
    assert not scan_files({"a.py": "def run(): pass\n", "b.py": "run()\n"}, profile="dead-code").findings
    report = scan_files({"b.py": "pass\n"}, profile="dead-code", incremental=True)
    assert [finding.file for finding in report.findings] == ["a.py"]


def test_other_profiles_hide_secrets_and_do_not_report_them(scan_files):
    token = "ghp_" + "Zq3xK9mW2pL7vB4nR8tY1cD6fH0jS5gA3eUi"
    [finding] = scan_files({"a.py": f'def spare(): return "{token}"\n'}, profile="dead-code").findings
    assert finding.evidence == "spare"
    assert token not in repr(finding)
