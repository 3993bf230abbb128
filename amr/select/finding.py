"""The hits of each kind of selector."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from amr.catalog.packs import Selector
from amr.records.source import ByteRange
from amr.select.hits import Hit, overlaps, passes
from amr.select.matcher import Matcher
from amr.select.queries import TooManyMatchesError
from amr.select.secrets import is_secret
from amr.select.source import MAX_MATCHES, NoTreeError, Source
from amr.select.spaced import spaced_hits
from amr.syntax.calls import Value, call_at, call_pattern
from amr.syntax.outline import function_names
from amr.text import compile_pattern


def find_hits(source: Source, matcher: Matcher) -> list[Hit]:
    fired, sink_triggers = matcher.first_pass(source.text)
    hits: list[Hit] = []
    queries = []
    for selector in fired:
        if not _suits_file(selector, source):
            continue
        if selector.query:
            queries.append(selector)
        elif selector.spacing:
            hits += spaced_hits(selector, source.text)
        else:
            hits += _regex_hits(selector, source) if selector.regex else _call_hits(selector, source)
    if matcher.reads_names(source.file):
        hits += _name_hits(source, matcher)
    with suppress(NoTreeError):
        if queries:
            hits += _query_hits(queries, source, matcher)
        if sink_triggers:
            hits += _sink_hits(sink_triggers, source, matcher)
    if source.language.embedded:
        hits = [
            h for h in hits if h.selector.id not in matcher.for_scripts or overlaps(h.span, source.scripts)
        ]
    return [hit for hit in hits if not hit.secret or is_secret(hit.selector, source.text[slice(*hit.secret)])]


def _suits_file(selector: Selector, source: Source) -> bool:
    return (
        (selector.runs_on_tests or not source.file.is_test)
        and passes(source.rule_path, selector.paths, selector.unless_paths)
        and passes(source.text, selector.requires, selector.unless_file)
    )


def _suits_text(selector: Selector, source: Source, span: ByteRange) -> bool:
    if not (selector.only_if or selector.unless):
        return True
    return passes(source.text[span[0] : span[1]], selector.only_if, selector.unless)


def _regex_hits(selector: Selector, source: Source) -> Iterator[Hit]:
    matches = source.matches(selector.regex or "", selector.id)
    at, value, secret = (_groups(selector.regex or "", name) for name in (b"at", b"value", b"secret"))
    for match in matches:
        if _suits_text(selector, source, match.span()):
            span = _first(match, value)
            yield Hit(
                selector, _first(match, at) or match.span(), span and Value(span), _first(match, secret)
            )


@lru_cache(maxsize=4096)
def _groups(pattern: str, wanted: bytes) -> list[int]:
    # RE2 lets a name repeat, but indexes only its first use. Later ones are written `secret2`, `secret3`.
    groups = compile_pattern(pattern).groupindex
    return [index for name, index in groups.items() if name.rstrip(b"0123456789") == wanted]


def _first(match: Any, groups: list[int]) -> ByteRange | None:
    return next((match.span(index) for index in groups if match.start(index) >= 0), None) if groups else None


def _call_hits(selector: Selector, source: Source) -> Iterator[Hit]:
    for index, callee in (selector.call or {}).items():
        pattern = call_pattern(callee, source.language)
        for match in source.matches(pattern, selector.id):
            start = (_first(match, _groups(pattern, b"at")) or match.span())[0]
            call = call_at(source.text, match.end() - 1, source.root, source.language)
            if call and _suits_text(selector, source, span := (start, call.end)):
                values = call.arguments if index == "any" else call.arguments[index : index + 1 or None]
                yield from (Hit(selector, span, value) for value in values)


def _name_hits(source: Source, matcher: Matcher) -> Iterator[Hit]:
    suits: dict[str, bool] = {}
    for start, end in function_names(source.text, source.language):
        for selector in matcher.for_function(source.text[start:end]):
            if selector.id not in suits:
                suits[selector.id] = _suits_file(selector, source)
            if suits[selector.id] and _suits_text(selector, source, (start, end)):
                yield Hit(selector, (start, end))


def _query_hits(selectors: Sequence[Selector], source: Source, matcher: Matcher) -> list[Hit]:
    root = source.tree().root_node
    triggers = {s.id: [match.span() for match in source.matches(s.trigger or "", s.id)] for s in selectors}
    hits: list[Hit] = []
    try:
        hits.extend(matcher.query.hits(root, triggers))
    except TooManyMatchesError:
        source.limit("the syntax-tree selectors had too many partial matches")
    for selector in selectors if source.is_partly_read else ():
        found = sorted(hit.span for hit in hits if hit.selector is selector)
        missed = [span for span in source.unread(triggers[selector.id]) if not overlaps(span, found)]
        if missed and (selector.role == "flaw" or source.language.flow) and selector.role != "hint":
            source.withdraw_excuse()
        elif not selector.check:
            # Whoever judges a sink or a hint reads the line itself, so the trigger can stand in.
            hits += [Hit(selector, span) for span in missed]
    return [hit for hit in hits if _suits_text(hit.selector, source, hit.span)]


def _sink_hits(triggers: Sequence[int], source: Source, matcher: Matcher) -> list[Hit]:
    assert matcher.sinks
    found = matcher.sinks.find(source.file, source.text, triggers, source.tree)
    hits = [Hit(selector, span) for selector, span in islice(found, MAX_MATCHES + 1)]
    if len(hits) > MAX_MATCHES:
        source.limit(f"more than {MAX_MATCHES} sinks")
    if source.is_partly_read:
        patterns = (matcher.sinks.triggers[index] for index in triggers)
        if source.unread(match.span() for pattern in patterns for match in source.matches(pattern, "a sink")):
            source.withdraw_excuse()
    return [hit for hit in hits if _suits_text(hit.selector, source, hit.span)]
