import json

import orjson
import pytest

from amr.errors import ConfigError
from amr.gate import gate
from amr.pipeline import scan
from amr.records.options import ScanOptions
from tests.support import commit_all, flask_app, git, handler

GO_SINK = (
    'package main\n\nimport "os/exec"\n\nfunc run(line string) {\n\texec.Command("sh", "-c", line).Run()\n}\n'
)
BROKEN = "import os\nos.system(command\ndef (:\n"
PING = 'os.system("ping " + request.args["host"])'


@pytest.fixture
def rescan(scan_files, tmp_path):
    """Scans `before`, then writes `after` over it and scans against the first report."""

    def run(before, after, **options):
        (tmp_path / "baseline.json").write_bytes(orjson.dumps(scan_files(before)))
        for path in [path for path, text in after.items() if text is None]:
            (tmp_path / "tree" / path).unlink()
        kept = {path: text for path, text in after.items() if text is not None}
        return scan_files(kept, baseline=str(tmp_path / "baseline.json"), **options)

    return run


def statuses(report):
    return sorted((finding.file, finding.status) for finding in report.findings)


def test_moved_lines_and_renamed_files_are_not_new(rescan):
    before = {"a.py": flask_app(handler("a")), "b.py": flask_app(handler("b"))}
    report = rescan(before, {"a.py": "# moved\n\n" + before["a.py"], "b.py": None, "c.py": before["b.py"]})
    assert statuses(report) == [("a.py", "known"), ("c.py", "known")]
    assert (report.fixed, gate(report, "P1")) == ((), 0)


@pytest.mark.parametrize(
    "after",
    [
        {"a.py": flask_app(handler("a", f"{PING}\n    {PING}"))},
        {"a.py": flask_app(handler("a"), handler("b"))},
        {"copy.py": flask_app(handler("a"))},
    ],
)
def test_a_copied_flaw_is_new(rescan, after):
    report = rescan({"a.py": flask_app(handler("a"))}, after)
    assert sorted(finding.status for finding in report.findings) == ["known", "new"]
    assert gate(report, "P1") == 2


def test_a_flaw_that_loses_its_login_check_is_new(rescan):
    guarded = "from flask_login import login_required\n" + flask_app(handler("a", guard="@login_required\n"))
    report = rescan({"a.py": guarded}, {"a.py": flask_app(handler("a"))})
    assert statuses(report) == [("a.py", "new")]


def test_a_changed_secret_is_new(rescan):
    report = rescan(
        {"settings.py": 'SECRET_KEY = "k3Qz9vLw2RxT7mYb5NcJ8dHf"\n'},
        {"settings.py": 'SECRET_KEY = "Zp4Xc8Vb2Nm6Lk1Jh5Gf9DsA"\n'},
    )
    assert (statuses(report), len(report.fixed)) == ([("settings.py", "new")], 1)


def test_a_finding_closes_only_if_its_file_was_analysed(rescan):
    before = {
        name: flask_app(handler("a")) for name in ("mended.py", "deleted.py", "broken.py", "excluded.py")
    }
    after = {"mended.py": flask_app(), "deleted.py": None, "broken.py": BROKEN}
    report = rescan(before, after, exclude=("excluded.py",))
    assert sorted(finding.file for finding in report.fixed) == ["deleted.py", "mended.py"]
    assert statuses(report) == [("broken.py", "carried"), ("excluded.py", "carried")]


@pytest.mark.parametrize(
    ("after", "code"),
    [
        ({}, 0),
        ({"main.go": "// moved\n" + GO_SINK}, 0),
        ({"broken.py": BROKEN + "os.system(other)\n"}, 3),
        ({"main.go": GO_SINK + GO_SINK[GO_SINK.index("func") :].replace("run", "again")}, 3),
    ],
)
def test_only_a_new_gap_decides_the_exit_code(rescan, after, code):
    report = rescan({"broken.py": BROKEN, "main.go": GO_SINK}, after)
    assert {gap.kind for gap in report.coverage.gaps} == {"parse_failure", "unjudged"}
    assert (report.coverage.complete, gate(report, "P1")) == (False, code)


def test_a_file_that_is_no_report_is_refused(scan_files, tmp_path):
    (tmp_path / "baseline.json").write_text('{"runs": []}')
    with pytest.raises(ConfigError, match="is not an amr JSON report"):
        scan_files({"a.py": ""}, baseline=str(tmp_path / "baseline.json"))


def test_since_sees_a_new_caller_of_an_old_sink(make_tree, amr):
    sink = "import os\n\ndef _run(line):\n    os.system(line)\n"
    root = make_tree({"api/old.py": flask_app(handler("old")), "api/shell.py": sink, "api/broken.py": BROKEN})
    commit_all(root)
    make_tree({"api/.gitignore": "old.py\n"})
    commit_all(root)
    git(root, "checkout", "-b", "feature")
    assert amr("scan", root / "api", "--since", "main").returncode == 0
    make_tree({"api/new.py": "import shell\n" + flask_app(handler("new", 'shell._run(request.args["x"])'))})
    done = amr("scan", root / "api", "--since", "main", "--format", "json")
    found = sorted((finding["file"], finding["status"]) for finding in json.loads(done.stdout)["findings"])
    assert (done.returncode, found) == (2, [("old.py", "known"), ("shell.py", "new")])


def test_since_a_commit_that_lacked_the_folder(make_tree):
    root = make_tree({"a.py": ""})
    commit_all(root)
    make_tree({"api/a.py": flask_app(handler("a"))})
    assert statuses(scan(ScanOptions((str(root / "api"),), since="HEAD"))) == [("a.py", "new")]


def test_a_shallow_clone_is_told_the_fix(make_tree, amr, tmp_path):
    root = make_tree({"a.py": ""})
    commit_all(root)
    commit_all(root)
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "clone")
    done = amr("scan", tmp_path / "clone", "--since", "HEAD~1")
    assert done.returncode == 1
    assert "git fetch --unshallow" in done.stderr
