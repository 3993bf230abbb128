"""A language's selectors, compiled once in each worker."""

import re
from functools import cached_property, lru_cache

import re2

from amr.catalog.catalog import Catalog
from amr.catalog.languages import PLAIN_TEXT, Language, languages
from amr.catalog.packs import Selector
from amr.flow.sites import SinkFinder
from amr.records.source import SourceFile
from amr.select.queries import CombinedQuery
from amr.syntax.calls import call_pattern
from amr.text import RE2_OPTIONS, multiline

_WORD = re.compile(rb"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# One automaton for hundreds of patterns spends far longer building states than a few spend reading the text.
_PATTERNS_A_SET = 28


class PatternSet:
    """Tells which of many patterns match, without a search for each."""

    def __init__(self, patterns: tuple[str, ...]) -> None:
        starts = range(0, len(patterns), _PATTERNS_A_SET)
        self._sets = [(start, _compiled(patterns[start : start + _PATTERNS_A_SET])) for start in starts]

    def matching(self, text: bytes) -> list[int]:
        found = []
        for start, patterns in self._sets:
            indexes = patterns.Match(text)
            if not indexes:
                raise MemoryError("the selectors' patterns are too large to run together")
            if len(indexes) > 1:
                found += [start + index for index in sorted(indexes)[:-1]]
        return found


# Languages that share their packs share these automata, and the states that they have built.
@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> re2.Set:
    compiled = re2.Set.SearchSet(RE2_OPTIONS)
    # RE2 reports a failed search as no match, so the last pattern always matches.
    for pattern in [*patterns, r"\A"]:
        compiled.Add(multiline(pattern))
    compiled.Compile()
    return compiled


class Matcher:
    def __init__(self, catalog: Catalog, language: str) -> None:
        self._language = language
        definition = languages()[language]
        selectors = [selector for selector in catalog.selectors_for(language) if not selector.sinks]
        self._selectors = [selector for selector in selectors if not selector.function]
        self._by_name = [selector for selector in selectors if selector.function]
        self.sinks = SinkFinder(catalog, language) if definition.flow else None
        self.for_scripts = (
            {s.id for s in catalog.selectors_for(definition.like)} if definition.like else set()
        )
        """The ids of selectors that, in a page, see only its scripts."""
        self.for_scripts -= {selector.id for selector in catalog.selectors_for(PLAIN_TEXT)}
        triggers = [_trigger(s, definition) for s in self._selectors]
        self._first_pass = PatternSet((*triggers, *(self.sinks.triggers if self.sinks else ())))

    def reads_names(self, file: SourceFile) -> bool:
        return any(selector.runs_on_tests or not file.is_test for selector in self._by_name)

    @cached_property
    def query(self) -> CombinedQuery:
        return CombinedQuery(self._language, [selector for selector in self._selectors if selector.query])

    @cached_property
    def _names(self) -> PatternSet:
        return PatternSet(tuple(selector.function or "" for selector in self._by_name))

    def first_pass(self, text: bytes) -> tuple[list[Selector], list[int]]:
        """The selectors, and the sink finder's triggers, that can match."""
        fired = self._first_pass.matching(text)
        count = len(self._selectors)
        return [self._selectors[i] for i in fired if i < count], [i - count for i in fired if i >= count]

    def for_function(self, name: bytes) -> list[Selector]:
        words = b" ".join(_WORD.findall(name)).lower()
        return [self._by_name[index] for index in self._names.matching(words)]


def _trigger(selector: Selector, language: Language) -> str:
    if selector.call and not selector.trigger:
        return call_pattern("|".join(f"(?:{callee})" for callee in selector.call.values()), language)
    return selector.trigger or selector.regex or ""


_MAX_MATCHERS = 128
_matchers: dict[tuple[str, str], Matcher] = {}


def matcher_for(catalog: Catalog, language: str) -> Matcher:
    key = catalog.digest, language
    if key not in _matchers:
        if len(_matchers) >= _MAX_MATCHERS:
            _matchers.clear()
        _matchers[key] = Matcher(catalog, language)
    return _matchers[key]
