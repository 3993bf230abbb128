"""A finding's id is what baselines and reviews hold on to."""

import random

from hypothesis import given
from hypothesis import strategies as st

from amr.records.source import digest
from tests.support import flask_app, handler

NAMES = ("ping", "trace", "lookup", "copied")
FILLERS = ("", "\n\n", "\n# a note, 注\n", "\nLIMIT = 3\n", "\n\ndef helper(value):\n    return value\n")


def edited(dice):
    """The same four flaws, moved and spaced in another way."""
    handlers = []
    for name in dice.sample(NAMES, len(NAMES)):
        gap = dice.choice(["", " ", "\n        "])
        before = dice.choice(["", "count = 1\n    ", "# why\n    "])
        body = f'{before}os.system({gap}"ping " +{gap}request.args["host"]){dice.choice(["", "  # note"])}'
        handlers.append(dice.choice(FILLERS) + handler(name, body))
    return flask_app(*handlers).replace("\n", dice.choice(["\n", "\r\n"])).encode()


def test_ids_outlast_moves_spacing_comments_and_line_ends(scan_files):
    ids = {
        frozenset(finding.id for finding in scan_files({"app.py": edited(random.Random(seed))}).findings)
        for seed in range(8)
    }
    assert [len(found) for found in ids] == [len(NAMES)]


def test_another_file_function_or_code_is_another_id(scan_files):
    ping, other = 'os.system("ping " + request.args["a"])', 'os.system("dig " + request.args["a"])'
    text = flask_app(handler("a", f"{ping}\n    {other}\n    {ping}"), handler("b", ping))
    findings = scan_files({"one.py": text, "two.py": text}).findings
    assert len({finding.id for finding in findings}) == len(findings) == 8


parts = st.lists(st.text("ab\0", max_size=2), max_size=3)


@given(parts, parts)
def test_moving_a_boundary_between_parts_changes_a_digest(one, other):
    assert (digest(*one) == digest(*other)) == (one == other)
    assert digest(*one, "x", "y") != digest(*one, "xy")
