"""Selecting in one file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tree_sitter import Node, Tree

from amr.catalog.catalog import Catalog
from amr.catalog.languages import languages
from amr.catalog.packs import Selector
from amr.records.coverage import Gap
from amr.records.signals import Signal
from amr.records.source import ByteRange, SourceFile
from amr.select.checks import CHECKS
from amr.select.matcher import matcher_for
from amr.select.queries import Hit, TooManyMatchesError
from amr.snapshot.snapshot import mask
from amr.syntax.locating import Locator
from amr.syntax.nodes import is_in_comment
from amr.syntax.parsing import MAX_DEPTH, MAX_PARSE_BYTES, is_too_deep, parse, unparsed_ranges
from amr.text import compile_pattern

MAX_MATCHES = 20_000
"""For one selector in one file."""
_MIN_REPEATED_SECRET = 8
_MAX_REPEATED_SECRETS = 200
_LINES_AROUND_LOOSE_CODE = 15


@dataclass(frozen=True, slots=True)
class FileSelection:
    signals: tuple[Signal, ...] = ()
    secrets: tuple[ByteRange, ...] = ()
    gaps: tuple[Gap, ...] = ()
    dropped: bool = False
    """No selector could match, so the file was not parsed."""


_DROPPED = FileSelection(dropped=True)


class _NoTreeError(Exception):
    """The file is past a limit of the parser. The gap is already recorded."""


def select_in(file: SourceFile, text: bytes, catalog: Catalog, use_parser: bool = True) -> FileSelection:
    return _Selection(file, text, catalog, use_parser).run()


class _Selection:
    def __init__(self, file: SourceFile, text: bytes, catalog: Catalog, use_parser: bool) -> None:
        self._file = file
        self._text = text
        self._language = languages()[file.language]
        self._matcher = matcher_for(catalog, file.language, file.is_test)
        self._can_parse = use_parser and bool(self._language.grammar)
        self._tree: Tree | None = None
        self._gaps: list[Gap] = []

    def run(self) -> FileSelection:
        fired, sink_triggers = self._matcher.first_pass(self._text)
        if not fired and not sink_triggers:
            return _DROPPED
        active = [selector for selector in fired if self._suits_file(selector)]
        hits = [hit for selector in active if selector.regex for hit in self._lexical_hits(selector)]
        try:
            if any(hit.selector.role != "mask" for hit in hits):
                self._parsed()
            hits += self._query_hits([selector for selector in active if selector.query])
            hits += self._sink_hits(sink_triggers)
        except _NoTreeError:
            pass
        secrets = self._with_repeats([hit.secret for hit in hits if hit.secret])
        signals = self._signals([hit for hit in hits if hit.selector.role != "mask"], secrets)
        dropped = self._tree is None and not signals and not self._gaps
        return FileSelection(signals, secrets, tuple(self._gaps), dropped)

    def _suits_file(self, selector: Selector) -> bool:
        return _allows(selector.paths, self._file.path.encode()) and _allows(selector.requires, self._text)

    def _parsed(self) -> Tree:
        if self._tree is not None:
            return self._tree
        if not self._can_parse:
            raise _NoTreeError
        self._can_parse = False
        if len(self._text) > MAX_PARSE_BYTES:
            self._limit(f"larger than {MAX_PARSE_BYTES >> 20} MiB, so only lexical selectors ran")
            raise _NoTreeError
        tree = parse(self._file.language, self._text)
        if is_too_deep(tree):
            self._limit(f"nested more than {MAX_DEPTH} deep, so only lexical selectors ran")
            raise _NoTreeError
        if ranges := unparsed_ranges(tree, self._language):
            detail = f"the {self._file.language} grammar could not read this"
            self._gaps.append(Gap("parse_failure", detail, self._file.path, (ranges[0][0], ranges[-1][1])))
        self._tree = tree
        return tree

    def _limit(self, detail: str) -> None:
        self._gaps.append(Gap("limit", detail, self._file.path))

    def _matches(self, selector: Selector, pattern: str) -> list[Any]:
        matches = list(islice(compile_pattern(pattern).finditer(self._text), MAX_MATCHES + 1))
        if len(matches) > MAX_MATCHES:
            self._limit(f"{selector.id} matched more than {MAX_MATCHES} times")
        return matches

    def _lexical_hits(self, selector: Selector) -> Iterator[Hit]:
        for match in self._matches(selector, selector.regex or ""):
            if not _excludes(selector.unless, match.group()):
                yield Hit(selector, _group(match, b"at") or match.span(), secret=_group(match, b"secret"))

    def _query_hits(self, selectors: Sequence[Selector]) -> Iterator[Hit]:
        if not selectors:
            return
        root = self._parsed().root_node
        triggers = {s.id: [match.span() for match in self._matches(s, s.trigger or "")] for s in selectors}
        try:
            for hit in self._matcher.query.hits(root, triggers):
                if not _excludes(hit.selector.unless, self._text[hit.span[0] : hit.span[1]]):
                    yield hit
        except TooManyMatchesError:
            self._limit("the syntax-tree selectors had too many partial matches")

    def _sink_hits(self, triggers: Sequence[int]) -> Iterator[Hit]:
        if triggers and self._matcher.sinks:
            for selector, span in self._matcher.sinks.find(self._file, self._text, triggers, self._parsed):
                yield Hit(selector, span)

    def _with_repeats(self, secrets: list[ByteRange]) -> tuple[ByteRange, ...]:
        """A secret is as sensitive in a comment or a second string as where it was recognised."""
        spans = set(secrets)
        values = {self._text[start:end] for start, end in secrets[:_MAX_REPEATED_SECRETS]}
        for value in (value for value in values if len(value) >= _MIN_REPEATED_SECRET):
            start = self._text.find(value)
            while start >= 0:
                spans.add((start, start + len(value)))
                start = self._text.find(value, start + len(value))
        return tuple(sorted(spans))

    def _signals(self, hits: Sequence[Hit], secrets: Sequence[ByteRange]) -> tuple[Signal, ...]:
        if not hits:
            return ()
        root = self._tree.root_node if self._tree else None
        locator = Locator(self._file.path, mask(self._text, secrets), self._language, root)
        signals: dict[tuple[str, ByteRange], Signal] = {}
        for hit in hits:
            key = hit.selector.id, hit.span
            # Of several captured values, one that varies is enough to keep the sink alive.
            if (key in signals and not signals[key].constant) or self._is_commented(hit, root, locator):
                continue
            signal = locator.signal(hit.selector, hit.span, hit.value)
            if self._suits_scope(hit.selector, signal, locator) and (checked := self._checked(hit, signal)):
                signals[key] = checked
        return tuple(sorted(signals.values(), key=lambda signal: signal.order))

    def _checked(self, hit: Hit, signal: Signal) -> Signal | None:
        if hit.selector.check is None:
            return signal
        start, end = hit.value.byte_range if hit.value else hit.span
        return CHECKS[hit.selector.check](signal, self._text[start:end], hit.value)

    def _is_commented(self, hit: Hit, root: Node | None, locator: Locator) -> bool:
        if hit.selector.in_comments or not hit.selector.regex:
            return False
        if root is not None:
            return is_in_comment(root, hit.span[0])
        if not self._language.comment_line:
            return False
        line = locator.lines.line_at(hit.span[0])
        start, end = locator.lines.bytes_of(line, line)
        return bool(compile_pattern(self._language.comment_line).match(self._text, start, end))

    def _suits_scope(self, selector: Selector, signal: Signal, locator: Locator) -> bool:
        if not (selector.only_in_scope or selector.unless_in_scope):
            return True
        first, last = signal.scope
        if not signal.scope_name and signal.scope == (signal.line, signal.end_line):
            first, last = max(1, first - _LINES_AROUND_LOOSE_CODE), last + _LINES_AROUND_LOOSE_CODE
        start, end = locator.lines.bytes_of(first, last)
        scope = self._text[start:end]
        return _allows(selector.only_in_scope, scope) and not _excludes(selector.unless_in_scope, scope)


def _allows(pattern: str | None, text: bytes) -> bool:
    return pattern is None or bool(compile_pattern(pattern).search(text))


def _excludes(pattern: str | None, text: bytes) -> bool:
    return pattern is not None and bool(compile_pattern(pattern).search(text))


def _group(match: Any, name: bytes) -> ByteRange | None:
    """The span of a named group. RE2 lets a name repeat, but indexes only its first use."""
    index = match.re.groupindex.get(name)
    return match.span(index) if index and match.start(index) >= 0 else None
