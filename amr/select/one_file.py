"""Selecting in one file: hits, filtered by their surroundings, become signals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from amr.catalog.catalog import Catalog
from amr.catalog.packs import Selector
from amr.records.coverage import Gap
from amr.records.signals import Signal
from amr.records.source import ByteRange, SourceFile
from amr.select.checks import CHECKS
from amr.select.finding import find_hits
from amr.select.hits import Hit, passes
from amr.select.matcher import matcher_for
from amr.select.secrets import with_copies
from amr.select.source import Source
from amr.select.values import ValueReader
from amr.snapshot.snapshot import mask
from amr.syntax.locating import Locator
from amr.syntax.nodes import is_in_comment
from amr.text import compile_pattern

_LINES_AROUND_LOOSE_CODE = 15


@dataclass(frozen=True, slots=True)
class FileSelection:
    signals: tuple[Signal, ...] = ()
    secrets: tuple[ByteRange, ...] = ()
    gaps: tuple[Gap, ...] = ()
    dropped: bool = False
    """No selector could match, so the file was not parsed."""


def select_in(file: SourceFile, text: bytes, catalog: Catalog, use_parser: bool = True) -> FileSelection:
    source = Source(file, text, use_parser)
    hits = find_hits(source, matcher_for(catalog, file.language))
    secrets = with_copies(text, [hit.secret for hit in hits if hit.secret])
    hits = [hit for hit in hits if hit.selector.role != "mask"]
    if not source.was_parsed and not source.gaps and all(hit.selector.is_broad for hit in hits):
        # These match in most files, and indentation places them well enough.
        source = Source(file, text, use_parser=False)
    signals = _Sifter(source, mask(text, secrets)).signals(hits) if hits else ()
    dropped = not (source.was_parsed or signals or source.gaps)
    return FileSelection(signals, secrets, tuple(source.gaps), dropped)


class _Sifter:
    def __init__(self, source: Source, masked: bytes) -> None:
        self._source = source
        self._locator = Locator(source.file.path, masked, source.language, source.root)
        self._values = ValueReader(source.text, source.language, source.root)
        self._scope_verdicts: dict[tuple[str, ByteRange], bool] = {}

    def signals(self, hits: Sequence[Hit]) -> tuple[Signal, ...]:
        kept: dict[tuple[str, ByteRange], Signal] = {}
        for hit in hits:
            key = hit.selector.id, hit.span
            # Of a call's several values, the most dangerous speaks for it.
            if (signal := self._signal(hit)) and (key not in kept or _danger(signal) > _danger(kept[key])):
                kept[key] = signal
        useful = (signal for signal in kept.values() if not (signal.constant and signal.role == "hint"))
        return tuple(sorted(useful, key=lambda signal: signal.order))

    def _signal(self, hit: Hit) -> Signal | None:
        selector, value = hit.selector, hit.value
        in_test = self._source.is_test_code(hit.span)
        if (in_test and not selector.runs_on_tests) or self._is_commented(hit):
            return None
        signal = self._locator.signal(selector, hit.span, value.node if value else None)
        if not self._suits_scope(selector, signal):
            return None
        if value and not self._source.language.flow:
            weighed = self._values.weigh(signal, value, self._scope(signal), selector.only_built)
            if weighed is None:
                return None
            signal = weighed
        elif value and not value.node:
            signal = replace(signal, value_range=value.span)
        if in_test and signal.role == "sink" and not self._source.language.flow:
            # A test supplies its own input, so a scan with no model defers this and is still complete.
            signal = replace(signal, role="hint")
        if selector.check is None:
            return signal
        start, end = value.span if value else hit.span
        return CHECKS[selector.check](signal, self._source.text[start:end], value.node if value else None)

    def _is_commented(self, hit: Hit) -> bool:
        source = self._source
        if hit.selector.in_comments or hit.selector.query or hit.selector.sinks:
            return False
        if source.root is not None:
            return is_in_comment(source.root, hit.span[0])
        if not source.language.comment_line:
            return False
        lines = self._locator.lines
        line = lines.line_at(hit.span[0])
        comment = compile_pattern(source.language.comment_line)
        return bool(comment.match(source.text, *lines.bytes_of(line, line)))

    def _scope(self, signal: Signal) -> ByteRange:
        first, last = signal.scope
        if not signal.scope_name and signal.scope == (signal.line, signal.end_line):
            first, last = max(1, first - _LINES_AROUND_LOOSE_CODE), last + _LINES_AROUND_LOOSE_CODE
        return self._locator.lines.bytes_of(first, last)

    def _suits_scope(self, selector: Selector, signal: Signal) -> bool:
        if not (selector.only_in_scope or selector.unless_in_scope):
            return True
        key = selector.id, self._scope(signal)
        if key not in self._scope_verdicts:
            code = self._source.text[slice(*key[1])]
            self._scope_verdicts[key] = passes(code, selector.only_in_scope, selector.unless_in_scope)
        return self._scope_verdicts[key]


def _danger(signal: Signal) -> tuple[bool, bool, float]:
    return not signal.constant, signal.role == "flaw", signal.risk
