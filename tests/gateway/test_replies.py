import json
from contextlib import suppress

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr.gateway.replies import InvalidReplyError, Prose, Shape, parse_reply


class Note(Shape):
    count: int
    words: list[str]


class Remark(Shape):
    text: Prose


notes = st.builds(Note, count=st.integers(), words=st.lists(st.text()))
prose = st.text().filter(lambda text: "{" not in text and "<think>" not in text)
wrappers = st.sampled_from(["%s", "```json\n%s\n```", 'Given {x} and {"a": 1}: %s {}', "[%s]"])


@given(notes, prose, prose, wrappers, st.sampled_from([None, 2]))
def test_an_answer_is_found_whatever_surrounds_it(note, before, after, wrapper, indent):
    assert parse_reply(before + wrapper % json.dumps(note.model_dump(), indent=indent) + after, Note) == note


@given(notes, st.data())
def test_a_cut_off_answer_is_never_accepted(note, data):
    text = note.model_dump_json()
    with pytest.raises(InvalidReplyError):
        parse_reply(text[: data.draw(st.integers(0, len(text) - 1))], Note)


@given(
    st.lists(st.sampled_from(['{"', '"text":', "}", "[", '"', "\\ud800", "\x1b[2J", "\n", "1e999", "a", " "]))
)
def test_any_reply_gives_one_printable_line_or_a_named_error(pieces):
    for text in ("".join(pieces), '{"text": "' + "".join(pieces) + '"}'):
        with suppress(InvalidReplyError):
            remark = parse_reply(text, Remark)
            assert remark.text.isprintable()
            assert orjson.dumps(remark.text)


@pytest.mark.parametrize(
    "text",
    ['{"a":' * 100_000, '{"a" ' * 100_000, '{"count": ' + "9" * 100_000 + "}"],
    ids=["deep", "many", "long number"],
)
def test_extreme_json_is_refused(text):
    with pytest.raises(InvalidReplyError):
        parse_reply(text, Note)


def test_two_different_answers_are_refused_but_a_draft_in_thought_is_not():
    first, second = '{"text": "one"}', '{"text": "two"}'
    with pytest.raises(InvalidReplyError, match="more than one"):
        parse_reply(f"{first} The code says {second}", Remark)
    assert parse_reply(f"<think>{first}</think>{second}", Remark).text == "two"
