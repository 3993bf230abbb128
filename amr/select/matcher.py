"""A language's selectors, compiled once in each worker."""

from functools import cached_property

import re2

from amr.catalog.catalog import Catalog
from amr.catalog.languages import languages
from amr.catalog.packs import Selector
from amr.flow.sites import SinkFinder
from amr.select.queries import CombinedQuery
from amr.text import RE2_OPTIONS, multiline


class Matcher:
    def __init__(self, catalog: Catalog, language: str, for_tests: bool) -> None:
        self._language = language
        self._selectors = [
            selector
            for selector in catalog.selectors_for(language)
            if not selector.sinks and (selector.runs_on_tests or not for_tests)
        ]
        self.sinks = SinkFinder(catalog, language) if languages()[language].flow else None
        triggers = [selector.trigger or selector.regex or "" for selector in self._selectors]
        self._first_pass = re2.Set.SearchSet(RE2_OPTIONS)
        for trigger in [*triggers, *(self.sinks.triggers if self.sinks else ())]:
            self._first_pass.Add(multiline(trigger))
        self._first_pass.Compile()

    @cached_property
    def query(self) -> CombinedQuery:
        return CombinedQuery(self._language, [selector for selector in self._selectors if selector.query])

    def first_pass(self, text: bytes) -> tuple[list[Selector], list[int]]:
        """The selectors, and the sink finder's triggers, that can match."""
        fired = sorted(self._first_pass.Match(text) or ())
        count = len(self._selectors)
        return [self._selectors[i] for i in fired if i < count], [i - count for i in fired if i >= count]


_MAX_MATCHERS = 128
_matchers: dict[tuple[str, str, bool], Matcher] = {}


def matcher_for(catalog: Catalog, language: str, for_tests: bool) -> Matcher:
    key = catalog.digest, language, for_tests
    if key not in _matchers:
        if len(_matchers) >= _MAX_MATCHERS:
            _matchers.clear()
        _matchers[key] = Matcher(catalog, language, for_tests)
    return _matchers[key]
