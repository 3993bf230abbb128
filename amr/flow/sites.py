"""Finding the sinks of one file, for the select stage."""

from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Tree

from amr.catalog.catalog import Catalog
from amr.catalog.packs import Selector
from amr.records.source import ByteRange, SourceFile


class SinkFinder:
    def __init__(self, catalog: Catalog, language: str) -> None:
        self.triggers: list[str] = []
        """Patterns that join the select stage's one pass."""

    def find(
        self, file: SourceFile, text: bytes, fired: Sequence[int], tree: Callable[[], Tree]
    ) -> Iterator[tuple[Selector, ByteRange]]:
        """`fired` indexes the triggers that matched. The file is parsed only if `tree` is called."""
        return iter(())
