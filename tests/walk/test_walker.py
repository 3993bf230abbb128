import os

import pytest

from amr.catalog.profile import load_profile
from amr.errors import ConfigError, TargetError
from amr.walk.walker import walk
from tests.support import commit_all, git

RULES = load_profile("security").walk


def listed(*paths, **options):
    listing = walk([str(path) for path in paths], RULES, **options)
    return [entry.path for entry in listing.entries], {skip.path: skip.reason for skip in listing.skips}


def test_the_deepest_gitignore_wins_and_bad_lines_are_passed_over(make_tree):
    root = make_tree(
        {
            ".gitignore": "\ufeff*.log\r\nbuild/\r\n!build/keep.py\r\n[z-a]\r\n!\r\n".encode(),
            "a.log": "",
            "build/keep.py": "",
            "sub/.gitignore": "!b.log\n/local.py\n",
            "sub/b.log": "",
            "sub/local.py": "",
            "sub/deep/local.py": "",
        }
    )
    files, skips = listed(root)
    assert files == ["sub/b.log", "sub/deep/local.py"]
    assert {path for path, reason in skips.items() if reason == "gitignored"} == {
        "a.log",
        "build/",
        "sub/local.py",
    }


def test_a_tracked_file_cannot_hide_behind_gitignore(make_tree):
    root = make_tree({"a.py": "", "out/tracked.py": ""})
    head = commit_all(root)
    make_tree({".gitignore": "a.py\nout/\n", "out/untracked.py": ""})
    files, skips = listed(root)
    assert files == ["a.py", "out/tracked.py"]
    assert skips["out/untracked.py"] == "gitignored"
    assert walk([str(root)], RULES).base_commit == head


def test_nothing_is_ignored_when_git_cannot_say_what_is_tracked(make_tree):
    root = make_tree({".git": "not a repository", ".gitignore": "*.py\n", "a.py": ""})
    assert listed(root)[0] == ["a.py"]


def test_a_subfolder_keeps_its_parents_ignores_and_its_place_in_the_repository(make_tree):
    root = make_tree({".gitignore": "*.tmp\n", "pkg/api/a.py": "", "pkg/api/b.tmp": "", "other.py": ""})
    commit_all(root)
    assert listed(root / "pkg/api") == (["a.py"], {"b.tmp": "gitignored"})
    assert walk([str(root / "pkg/api")], RULES).path_prefix == "pkg/api/"


def test_links_and_fifos_are_named_and_never_opened(make_tree):
    outside = make_tree({"secret.py": ""}, name="outside")
    root = make_tree({"a.py": ""})
    (root / "link.py").symlink_to(outside / "secret.py")
    (root / "folder").symlink_to(outside)
    os.mkfifo(root / "pipe.py")
    os.mkfifo(root / ".gitignore")
    files, skips = listed(root)
    assert files == ["a.py"]
    assert skips == {
        "link.py": "symlink",
        "folder": "symlink",
        "pipe.py": "special-file",
        ".gitignore": "hidden",
    }


def test_hidden_paths_are_skipped_but_for_ci_definitions(make_tree):
    names = [
        ".env",
        ".github/workflows/ci.yml",
        ".github/workflows/.key",
        ".github/notes.md",
        "a/.gitlab-ci.yml",
    ]
    files, skips = listed(make_tree(dict.fromkeys(names, "")))
    assert files == [".github/workflows/ci.yml", "a/.gitlab-ci.yml"]
    assert set(skips.values()) == {"hidden"}


def test_a_folder_named_vendor_is_scanned_unless_a_package_manager_made_it(make_tree):
    names = ["shop/vendor/views.py", "go/vendor/modules.txt", "web/node_modules/x/index.js"]
    assert listed(make_tree(dict.fromkeys(names, ""))) == (
        ["shop/vendor/views.py"],
        {"go/vendor/": "vendored", "web/node_modules/": "vendored"},
    )


def test_a_released_copy_of_a_browser_library_is_skipped(scan_files):
    code = "document.write(location.hash);\n"
    banner = "/*! Grid 2.1.0\n * MIT license */\n"
    report = scan_files(
        {"static/grid.js": banner + code, "src/grid.js": banner + code, "static/app.js": code}
    )
    assert {finding.file for finding in report.findings} == {"src/grid.js", "static/app.js"}


def test_each_ecosystem_has_its_own_names_for_test_folders(scan_files):
    tests = {"Shop.Tests", "Shop.Test", "src/jvmTest", "integration-tests", "shop-test-utils"}
    code = "document.write(location.hash);\n"
    report = scan_files({f"{folder}/a.js": code for folder in (*tests, "latest", "SpeedTest")})
    assert {finding.file.removesuffix("/a.js") for finding in report.findings if finding.in_test} == tests


def test_a_submodule_that_is_not_checked_out_is_listed(make_tree):
    root = make_tree({"a.py": ""})
    git(root, "update-index", "--add", "--cacheinfo", f"160000,{commit_all(root)},libs/auth")
    (root / "libs/auth").mkdir(parents=True)
    assert listed(root)[1]["libs/auth/"] == "submodule-not-checked-out"


def test_odd_names_survive(make_tree):
    root = make_tree({"a b\n/-c.py": "", "ü.py": ""})
    (root / os.fsdecode(b"caf\xe9.py")).write_text("")
    assert listed(root)[0] == ["a b\n/-c.py", "caf\\xe9.py", "ü.py"]


def test_several_paths_share_a_root_and_projects_come_from_manifests(make_tree):
    root = make_tree(dict.fromkeys(["a/package.json", "a/src/x.js", "a/src/y.js", "b/z.py", "c.py"], ""))
    listing = walk([str(root / "a/src/x.js"), str(root / "b")], RULES)
    assert [(entry.path, entry.project) for entry in listing.entries] == [("a/src/x.js", "a"), ("b/z.py", "")]


def test_exclude(make_tree):
    root = make_tree({"a.py": "", "docs/b.py": ""})
    assert listed(root, exclude=["docs/**"])[0] == ["a.py"]
    with pytest.raises(ConfigError, match="not a valid pattern"):
        listed(root, exclude=["[z-a]"])


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(TargetError, match="nowhere: No such file"):
        listed(tmp_path / "nowhere")


def test_a_named_root_gives_a_file_the_path_it_has_in_a_whole_scan(make_tree):
    root = make_tree({"api/pyproject.toml": "", "api/a.py": "", "api/b.py": "", "web/c.js": ""})
    rules = load_profile("security").walk
    (entry,) = walk([str(root / "api/a.py")], rules, root=str(root)).entries
    assert (entry.path, entry.project) == ("api/a.py", "api")
    with pytest.raises(TargetError, match="does not hold"):
        walk([str(root / "api/a.py")], rules, root=str(root / "web"))
