"""Room on Python's stack for the deepest tree that the parser hands on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from amr.syntax.parsing import MAX_DEPTH

_FRAMES = 12 * MAX_DEPTH


@contextmanager
def deep_stack() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, _FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
