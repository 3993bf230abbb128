"""Hits of a selector so broad that one line in each stretch of code is enough."""

from collections.abc import Iterator

from amr.catalog.packs import Selector
from amr.select.hits import Hit, passes
from amr.text import compile_pattern


def spaced_hits(selector: Selector, text: bytes) -> Iterator[Hit]:
    pattern = compile_pattern(selector.regex or "")
    offset = 0
    while offset < len(text) and (match := pattern.search(text, offset)):
        found = match.start()
        start, offset = text.rfind(b"\n", 0, found) + 1, _next_line(text, found)
        line = text[start:offset].rstrip()
        if line and passes(line, selector.only_if, selector.unless):
            yield Hit(selector, (start + len(line) - len(line.lstrip()), start + len(line)))
            for _ in range(selector.spacing):
                offset = _next_line(text, offset)


def _next_line(text: bytes, offset: int) -> int:
    return text.find(b"\n", offset) + 1 or len(text)
