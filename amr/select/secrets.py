"""Telling secrets from placeholders, and finding every copy of one in a file."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log2

from amr.catalog.packs import Selector
from amr.records.source import ByteRange
from amr.select.hits import passes

_MIN_REPEATED_BYTES = 8
_MAX_REPEATED = 200
# Hiding each copy of a password such as "database" would hide ordinary code.
_WORDS = re.compile(rb"[A-Za-z][a-z]*(?:[_.-]?[A-Z]?[a-z]{2,})?|[A-Z_]{,15}")


def is_secret(selector: Selector, value: bytes) -> bool:
    if not passes(value, None, selector.unless_secret):
        return False
    return not selector.min_entropy or _entropy(value) >= selector.min_entropy


def with_copies(text: bytes, secrets: Sequence[ByteRange]) -> tuple[ByteRange, ...]:
    """A secret is as sensitive in a comment or a second string as where it was recognised."""
    spans = set(secrets)
    values = dict.fromkeys(text[start:end] for start, end in secrets if end - start >= _MIN_REPEATED_BYTES)
    for value in list(values)[:_MAX_REPEATED]:
        start = -1 if len(value) < 20 and _WORDS.fullmatch(value) else text.find(value)
        while start >= 0:
            spans.add((start, start + len(value)))
            start = text.find(value, start + len(value))
    joined: list[ByteRange] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return tuple(joined)


def _entropy(value: bytes) -> float:
    return -sum(count / len(value) * log2(count / len(value)) for count in Counter(value).values())
