import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amr.execute.inline import InlineExecutor
from amr.gateway.conversation import MAX_TOOL_CHARACTERS, ToolError
from amr.judge.tools import MAX_MATCHES, MAX_READ_LINES, ReadScope
from amr.snapshot.capture import capture
from amr.walk.walker import walk
from tests.model_setup import catalog, snapshot

WORKFLOW = ".github/workflows/ci.yml"


def use(scope, name, **arguments):
    tool = next(tool for tool in scope.tools() if tool.name == name)
    return tool.run(tool.arguments(**arguments))


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A real tree. Every file that must stay closed has `closed` in its text."""
    base = tmp_path_factory.mktemp("scope")
    closed = ["outside/a.py", "root-twin/a.py", "root/.env", "root/src/.keys/a.py", "root/ignored.py"]
    files = dict.fromkeys([*closed, f"root/{WORKFLOW}"], "closed = 1\n")
    files |= {"root/src/a.py": "open = 1\n", "root/-rf.py": "open = 2\n", "root/.gitignore": "ignored.py\n"}
    for path, text in files.items():
        (base / path).parent.mkdir(parents=True, exist_ok=True)
        (base / path).write_text(text)
    os.symlink(base / "outside", base / "root/link")
    os.symlink("../outside/a.py", base / "root/link.py")
    os.symlink(".env", base / "root/env.py")
    rules = catalog().profile.walk
    return base, capture(walk([str(base / "root")], rules, ()), rules, InlineExecutor().store).snapshot


PARTS = ["..", ".", "", "*", "**", "src", "a.py", "outside", "root", "root-twin", "link", "link.py", "env.py"]
PARTS += [
    ".env",
    ".*",
    ".keys",
    ".github",
    "workflows",
    "ci.yml",
    "ignored.py",
    "{.env,src}",
    "[.]env",
    "!src",
]
STARTS = [
    "",
    "/",
    "./",
    "../",
    "C:\\",
    "file://",
    "~/",
    "--include=",
    "-r ",
    "!",
    "\0",
    "BASE/",
    "BASE/root/",
]
paths = st.builds(
    lambda start, parts, slash: start + slash.join(parts),
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(PARTS), max_size=4),
    st.sampled_from(["/", "\\", "//"]),
)


@settings(max_examples=400)
@given(path=paths | st.sampled_from(PARTS) | st.just(WORKFLOW))
def test_no_path_or_pattern_reaches_a_closed_file(planted, path):
    base, tree = planted
    scope, path = ReadScope(tree), path.replace("BASE", str(base))
    with suppress(ToolError):
        assert set(scope.paths(path)) <= {"src/a.py", "-rf.py"}
    for name, arguments in [
        ("FileRead", {"path": path}),
        ("Grep", {"pattern": ".", "path": path}),
        ("Grep", {"pattern": path}),
    ]:
        with suppress(ToolError):
            assert "closed" not in use(scope, name, **arguments)


def test_open_files_are_read_and_a_hidden_one_only_by_its_own_step(planted):
    _, tree = planted
    assert "1|open = 1" in use(ReadScope(tree), "FileRead", path="./src/../src/a.py")
    assert "-rf.py:1|open = 2" in use(ReadScope(tree), "Grep", pattern="open", path="-rf.py")
    assert "1|closed" in use(ReadScope(tree, {WORKFLOW}), "FileRead", path=WORKFLOW)


TREE = snapshot(
    {"a/long.py": "x = 1\n" * 500, "a/b/view.ts": "one\n\ntwo two\n", "wide.js": ("y" * 999 + "\n") * 99}
)


@pytest.mark.parametrize(
    ("pattern", "found"),
    [("*.{ts,js}", ["a/b/view.ts", "wide.js"]), ("a/*.py", ["a/long.py"]), ("./a/b/", ["a/b/view.ts"])],
)
def test_globs(pattern, found):
    assert use(ReadScope(TREE), "Glob", pattern=pattern).split("\n")[1:-1] == found


def test_grep_gives_each_line_once_with_its_number():
    lines = use(ReadScope(TREE), "Grep", pattern="^one$|two").split("\n")[1:-1]
    assert lines == ["a/b/view.ts:1|one", "a/b/view.ts:3|two two"]


def test_results_are_bounded_and_say_that_there_is_more():
    scope = ReadScope(TREE)
    assert use(scope, "FileRead", path="a/long.py").endswith(f"goes on at line {MAX_READ_LINES + 1}.")
    matches = use(scope, "Grep", pattern="x")
    assert (matches.count("|x = 1"), matches.endswith("narrow the search.")) == (MAX_MATCHES, True)
    wide = use(scope, "FileRead", path="wide.js")
    assert len(wide) <= MAX_TOOL_CHARACTERS
    assert "</untrusted-code>\nThe file goes on" in wide


@pytest.mark.parametrize(("pattern", "words"), [("(?<=a)b", "not an RE2"), (".{999}x", "too complex")])
def test_a_bad_pattern_is_explained(pattern, words):
    with pytest.raises(ToolError, match=words):
        use(ReadScope(TREE), "Grep", pattern=pattern)
