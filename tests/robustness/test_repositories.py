"""What git does to a checkout neither loses a finding nor brings an old one back."""

import shutil

import pytest

from amr.errors import AmrError
from tests.support import commit_all, flask_app, git, handler

APP = flask_app(handler("a"))


def test_a_checkout_that_git_refuses_is_scanned_whole_but_never_compared(make_tree, scan_files):
    root = make_tree({"a.py": APP})
    commit_all(root)
    make_tree({".gitignore": "a.py\n", ".git/HEAD": "damaged\n"})
    assert [finding.file for finding in scan_files({}).findings] == ["a.py"]
    with pytest.raises(AmrError, match="git"):
        scan_files({}, since="main")


def test_a_submodule_that_is_checked_out_is_scanned(make_tree, scan_files):
    library = make_tree({"a.py": APP}, "library")
    commit_all(library)
    root = make_tree({"main.py": ""})
    commit_all(root)
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", str(library), "libs/auth")
    assert [finding.file for finding in scan_files({}).findings] == ["libs/auth/a.py"]
    assert scan_files({}, exclude=("libs/auth",)).coverage.skipped["excluded"] == 1


def test_a_finding_keeps_its_id_when_history_is_rewritten(make_tree, scan_files):
    root = make_tree({"a.py": APP})
    commit_all(root)
    before = scan_files({})
    shutil.rmtree(root / ".git")
    make_tree({"a.py": f"# squashed\n{APP}"})
    commit_all(root)
    after = scan_files({})
    assert after.base_commit != before.base_commit
    assert [finding.id for finding in after.findings] == [before.findings[0].id]
