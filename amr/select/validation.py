"""Checking queries before they run: tree-sitter ignores a predicate that it does not know."""

import re
from collections.abc import Iterable

from tree_sitter import Query, QueryError

from amr.catalog.catalog import LoadedPack
from amr.catalog.languages import languages
from amr.errors import ConfigError
from amr.syntax.parsing import grammar

_PREDICATES = {"eq?", "not-eq?", "match?", "not-match?", "any-of?", "not-any-of?"}
_PREDICATES |= {"any-eq?", "any-not-eq?", "any-match?", "any-not-match?"}
_STRINGS_AND_COMMENTS = re.compile(r'"(?:[^"\\]|\\.)*"|;.*')


def check_queries(packs: Iterable[LoadedPack]) -> None:
    for loaded in packs:
        names = {languages()[name].grammar: name for name in languages() if loaded.applies_to(name)}
        for selector in loaded.pack.selectors:
            if not selector.query:
                continue
            for module, name in names.items():
                problem = query_problem(selector.query, name) if module else f"{name} has no grammar to query"
                if problem:
                    raise ConfigError(f"{loaded.where(selector, 'query')}: {selector.id}: {problem}")


def query_problem(source: str, language: str) -> str | None:
    for predicate in re.findall(r"#([^\s()]+)", _STRINGS_AND_COMMENTS.sub("", source)):
        if predicate not in _PREDICATES:
            return f"unknown predicate #{predicate}"
    try:
        query = Query(grammar(language), source)
    except (QueryError, re.error) as error:
        return f"in {language}: {error}"
    names = [query.capture_name(index) for index in range(query.capture_count)]
    if "match" not in names:
        return "the query captures no @match"
    # A predicate outside its pattern's parentheses becomes a pattern of its own, and filters nothing.
    for pattern in range(query.pattern_count):
        try:
            captured = query.capture_quantifier(pattern, names.index("match")) in ("", "+")
        except IndexError, SystemError:
            captured = False
        text = source.encode()[query.start_byte_for_pattern(pattern) : query.end_byte_for_pattern(pattern)]
        if not captured or re.match(rb"\(\s*#", text):
            return "each pattern must capture @match, with its predicates inside its parentheses"
    return None
