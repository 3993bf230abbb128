"""The one tree-sitter query that holds all of a language's syntax-tree selectors."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from tree_sitter import Node, Query, QueryCursor

from amr.catalog.packs import Selector
from amr.records.source import ByteRange
from amr.select.hits import Hit, overlaps, starting_in
from amr.syntax.calls import Value
from amr.syntax.parsing import grammar

_MATCH_LIMIT = 65_536
# Triggers closer than this share one descent from the root.
_NEAR_BYTES = 200


class TooManyMatchesError(Exception):
    pass


class CombinedQuery:
    def __init__(self, language: str, selectors: Sequence[Selector]) -> None:
        sources = [f"{selector.query}\n" for selector in selectors]
        ends = list(accumulate(len(source.encode()) for source in sources))
        self._query = Query(grammar(language), "".join(sources))
        self._owners = [
            selectors[bisect_right(ends, self._query.start_byte_for_pattern(index))]
            for index in range(self._query.pattern_count)
        ]

    def hits(self, root: Node, triggers: Mapping[str, Sequence[ByteRange]]) -> Iterator[Hit]:
        """Matches that overlap one of their own selector's triggers. The rest of the tree is not visited."""
        cursor = QueryCursor(self._query, match_limit=_MATCH_LIMIT)
        for start, end in _regions([span for spans in triggers.values() for span in spans]):
            cursor.set_byte_range(start, end)
            for pattern, captures in cursor.matches(root):
                selector = self._owners[pattern]
                span = captures["match"][0].byte_range
                own = triggers.get(selector.id, ())
                if selector.at_trigger:
                    yield from (Hit(selector, inner) for inner in starting_in(span, own))
                elif overlaps(span, own):
                    secret = captures["secret"][0].byte_range if "secret" in captures else None
                    values = [Value(node.byte_range, node) for node in captures.get("value", ())]
                    for value in values or (None,):
                        yield Hit(selector, span, value, secret)
            if cursor.did_exceed_match_limit:
                raise TooManyMatchesError


def _regions(spans: list[ByteRange]) -> list[ByteRange]:
    regions: list[ByteRange] = []
    for start, end in sorted(spans):
        if regions and start <= regions[-1][1] + _NEAR_BYTES:
            regions[-1] = regions[-1][0], max(end, regions[-1][1])
        else:
            regions.append((start, end))
    return regions
