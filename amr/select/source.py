"""One file's text and, once something needs it, its tree. Each limit and failure becomes a gap."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any

from tree_sitter import Node, Tree

from amr.catalog.languages import languages
from amr.records.coverage import Gap
from amr.records.source import ByteRange, LineRange, SourceFile, with_lower_suffix
from amr.select.hits import overlaps
from amr.syntax.damage import is_unbalanced, stray_tokens, unparsed_ranges
from amr.syntax.lines import LineIndex
from amr.syntax.parsing import MAX_DEPTH, MAX_PARSE_BYTES, first_groups, is_too_deep, parse
from amr.text import compile_pattern

MAX_MATCHES = 20_000
"""For one selector in one file."""


class NoTreeError(Exception):
    """The file has no grammar, or is past a limit that is already recorded."""


class Source:
    def __init__(self, file: SourceFile, text: bytes, use_parser: bool) -> None:
        self.file = file
        self.text = text
        self.rule_path = with_lower_suffix(file.path).encode()
        self.language = languages()[file.language]
        self.gaps: list[Gap] = []
        self.was_parsed = False
        self._use_parser = use_parser and bool(self.language.grammar)
        self._excused: list[LineRange] = []

    @cached_property
    def scripts(self) -> list[ByteRange]:
        """The parts of the text that the grammar reads."""
        embedded = self.language.embedded
        return first_groups(embedded, self.text) if embedded else [(0, len(self.text))]

    @cached_property
    def root(self) -> Node | None:
        return self._tree.root_node if self._tree else None

    def is_test_code(self, span: ByteRange) -> bool:
        return self.file.is_test or overlaps(span, self._inline_tests)

    @cached_property
    def _inline_tests(self) -> list[ByteRange]:
        pattern = self.language.inline_tests
        return [match.span() for match in compile_pattern(pattern).finditer(self.text)] if pattern else []

    def tree(self) -> Tree:
        if self._tree is None:
            raise NoTreeError
        return self._tree

    def matches(self, pattern: str, selector_id: str) -> list[Any]:
        matches = list(islice(compile_pattern(pattern).finditer(self.text), MAX_MATCHES + 1))
        if len(matches) > MAX_MATCHES:
            self.limit(f"{selector_id} matched more than {MAX_MATCHES} times")
        return matches

    def limit(self, detail: str) -> None:
        self.gaps.append(Gap("limit", detail, self.file.path))

    @property
    def is_partly_read(self) -> bool:
        """Whether the file seems valid, and yet its grammar skipped some of it."""
        return self.was_parsed and bool(self._excused)

    def unread(self, spans: Iterable[ByteRange]) -> list[ByteRange]:
        """Those of `spans` that lie on a line where the grammar skipped something."""
        return [span for span in spans if overlaps(span, self._stray_lines)] if self._excused else []

    def withdraw_excuse(self) -> None:
        """What the grammar skipped turns out to matter."""
        self._parse_failure(self._excused)
        self._excused = []

    @cached_property
    def _stray_lines(self) -> list[ByteRange]:
        lines = LineIndex(self.text)
        return sorted({lines.bytes_of(*lines.lines_of(*span)) for span in stray_tokens(self.tree())})

    @cached_property
    def _tree(self) -> Tree | None:
        if not self._use_parser or not self.scripts:
            return None
        if len(self.text) > MAX_PARSE_BYTES:
            self.limit(f"larger than {MAX_PARSE_BYTES >> 20} MiB, so only lexical selectors ran")
            return None
        self.was_parsed = True
        tree = parse(self.file.language, self.text)
        if is_too_deep(tree):
            self.limit(f"nested more than {MAX_DEPTH} deep, so only lexical selectors ran")
            return None
        if ranges := unparsed_ranges(tree, self.language):
            code = b"\n".join(self.text[start:end] for start, end in self.scripts)
            if self.language.lenient and not is_unbalanced(code, self.language.lenient):
                self._excused = ranges
            else:
                self._parse_failure(ranges)
        return tree

    def _parse_failure(self, ranges: list[LineRange]) -> None:
        detail = f"the {self.file.language} grammar could not read this"
        self.gaps.append(Gap("parse_failure", detail, self.file.path, (ranges[0][0], ranges[-1][1])))
