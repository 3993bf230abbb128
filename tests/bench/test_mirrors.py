import shutil

import pytest

from amr.bench.manifest import read_manifest
from amr.bench.trees import locate
from amr.walk.git import GitError
from amr.walk.git_tree import read_commit


@pytest.fixture
def files(corpus):
    return {
        "app.py": corpus.code({100: "broken"}).replace("\n", "\r\n").encode("utf-8-sig"),
        "pkg/na me\té.js": "broken(x)\n",
        "node_modules/x.js": "broken(x)\n",
        ".gitattributes": "* export-ignore\n",
        "logo.png": b"\x89PNG\0\0\n\n",
        ".gitignore": "pkg/\n",
        "empty.py": "",
    }


@pytest.fixture
def history(files, make_tree, commit_all):
    """A checkout that has moved on to the fix, and the vulnerable commit."""
    origin = make_tree(files, "origin")
    (origin / "link.py").symlink_to("app.py")
    vulnerable = commit_all(origin)
    (origin / "app.py").write_text("fixed = 1\n")
    commit_all(origin)
    return origin, vulnerable


def test_a_mirror_and_a_checkout_give_the_result_of_the_exported_folder(
    corpus, files, history, git, tmp_path
):
    origin, commit = history
    corpus.add("A", files, repo="o/origin", commit=commit)
    exported = corpus.measure()
    assert (exported.cases[0].found, exported.cases[0].findings) == (True, 2)
    assert corpus.measure(checkouts=tmp_path) == exported
    git(tmp_path, "clone", "-q", "--mirror", origin, "mirrors/o+origin")
    assert corpus.measure(fresh=True, checkouts=tmp_path / "mirrors") == exported


@pytest.mark.parametrize(
    "name", ["Own/Name", "Own+Name.git", "Own__Name", "own+name", "Name", "Name.git", "A"]
)
def test_a_repository_is_found_under_each_usual_name(corpus, history, git, name):
    origin, commit = history
    corpus.add("A", repo="Own/Name", commit=commit)
    git(corpus.checkouts, "clone", "-q", "--bare", origin, name)
    assert "app.py" in locate(read_manifest(corpus.manifest)[0], corpus.checkouts).paths


def test_an_unknown_commit_or_a_plain_folder_is_missing_and_never_read_as_it_is(corpus, history):
    origin, commit = history
    corpus.add("A", repo="o/origin", commit="1" * 40)
    corpus.add("B", repo="o/origin", commit=commit)
    unknown, known = read_manifest(corpus.manifest)
    assert "cannot read 1111" in locate(unknown, origin.parent).reason
    shutil.rmtree(origin / ".git")
    assert "not a git repository" in locate(known, origin.parent).reason


def test_a_partial_clone_is_read_without_a_fetch(corpus, make_tree, commit_all, git, tmp_path):
    origin = make_tree({"app.py": corpus.code({100: "broken"}), "big.py": corpus.code({}, 5000)}, "origin")
    corpus.add("A", repo="o/name", commit=commit_all(origin))
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(corpus.checkouts, "clone", "-q", "--bare", "--filter=blob:limit=20k", origin.as_uri(), "name")
    git(corpus.checkouts / "name", "config", "remote.origin.uploadpack", f"touch {tmp_path}/fetched; false")
    (case,) = corpus.measure().cases
    assert (case.found, case.source_lines) == (True, 400)
    assert read_commit(corpus.checkouts / "name", "HEAD").absent == ("big.py",)
    assert not (tmp_path / "fetched").exists()


def test_names_that_would_leave_the_export_are_left_out(history, git):
    origin, commit = history
    blob, folder = git(origin, "rev-parse", f"{commit}:app.py", f"{commit}:pkg").split()
    entries = f"100644 blob {blob}\tok.py\n040000 tree {folder}\t..\n040000 tree {folder}\t.GIT\n"
    assert read_commit(origin, git(origin, "mktree", stdin=entries)).paths == {"ok.py"}


def test_a_subfolder_is_exported_from_its_own_top_and_then_removed(history):
    origin, commit = history
    with read_commit(origin, commit, "pkg/").on_disk() as root:
        assert {path.name: path.read_text() for path in root.iterdir()} == {"na me\té.js": "broken(x)\n"}
    assert not root.exists()
    with pytest.raises(GitError, match="cannot read --all"):
        read_commit(origin, "--all")
