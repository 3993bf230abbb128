import os

import pytest

from amr.catalog.profile import load_profile
from amr.snapshot.capture import MAX_FILE_BYTES, capture
from amr.walk.walker import walk

RULES = load_profile("security").walk
CODE = "import os\nprint('é')\n"


def captured(root):
    return capture(walk([str(root)], RULES), RULES)


@pytest.mark.parametrize(
    "data",
    [
        CODE.encode("utf-8-sig"),
        CODE.encode("utf-16"),
        b"\xfe\xff" + CODE.encode("utf-16-be"),
        CODE.replace("\n", "\r\n").encode(),
        CODE.replace("\n", "\r").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(make_tree, data):
    snapshot = captured(make_tree({"A.PY": data})).snapshot
    assert (snapshot.read("A.PY"), snapshot.files["A.PY"].language) == (CODE.encode(), "python")


def test_a_shebang_names_the_language(make_tree):
    snapshot = captured(make_tree({"tool": "#!/usr/bin/env python3.12\n"})).snapshot
    assert snapshot.files["tool"].language == "python"


def test_content_alone_never_lets_source_opt_out(make_tree):
    long_line = "var a=1;" * 500
    result = captured(
        make_tree(
            {
                "comment.py": "# Generated. DO NOT EDIT.\n",
                "long.js": long_line,
                "nul.js": b"// \0\nrun(x)\n",
                "plain.min.js": "run(x)\n",
                "api_pb2.py": "# Generated. DO NOT EDIT.\n",
                "lib.min.js": long_line,
                "logo.png": b"\x89PNG\0\0",
            }
        )
    )
    assert list(result.snapshot.files) == ["comment.py", "long.js", "nul.js", "plain.min.js"]
    reasons = {skip.path: skip.reason for skip in result.skips}
    assert reasons == {"api_pb2.py": "generated", "lib.min.js": "minified", "logo.png": "binary"}


def test_source_that_cannot_be_read_is_a_gap(make_tree):
    root = make_tree(
        {"wide.py": CODE.encode("utf-16-le"), "huge.py": b"#" * (MAX_FILE_BYTES + 1), "swapped.py": ""}
    )
    listing = walk([str(root)], RULES)
    (root / "swapped.py").unlink()
    os.mkfifo(root / "swapped.py")
    gaps = {gap.file: gap.kind for gap in capture(listing, RULES).gaps}
    assert gaps == {"wide.py": "unreadable", "huge.py": "limit", "swapped.py": "unreadable"}
