from hypothesis import given
from hypothesis import strategies as st

from amr.select.secrets import with_copies
from amr.snapshot.snapshot import mask

SECRET = b"q7Zr-4Lm9_Xv2"


@given(st.lists(st.binary(max_size=12) | st.sampled_from([b"\n", SECRET[:6]]), min_size=2, max_size=8))
def test_every_copy_of_a_secret_is_hidden_and_no_line_moves(pieces):
    text = SECRET.join(pieces)
    first = len(pieces[0])
    masked = mask(text, with_copies(text, [(first, first + len(SECRET))]))
    assert masked == text.replace(SECRET, b"*" * len(SECRET))
