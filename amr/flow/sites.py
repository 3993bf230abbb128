"""Finding the sinks of one file, for the select stage."""

from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Tree

from amr.catalog.catalog import Catalog
from amr.catalog.packs import Selector
from amr.flow.callers import scopes_using, written_name
from amr.flow.ir import Call, Const, Module, Scope, Site, words_of
from amr.flow.lowering import module_of
from amr.flow.matching import Matcher
from amr.flow.models import models_for
from amr.flow.program import Program
from amr.flow.resolver import Resolver
from amr.flow.stack import deep_stack
from amr.flow.triggers import triggers_of
from amr.records.source import ByteRange, SourceFile, with_lower_suffix
from amr.text import compile_pattern


class SinkFinder:
    def __init__(self, catalog: Catalog, language: str) -> None:
        self._models = models_for(catalog, language)
        words = triggers_of(self._models)
        self.triggers = list(words)
        """Patterns that join the select stage's one pass."""
        self._words = list(words.values())

    def find(
        self, file: SourceFile, text: bytes, fired: Sequence[int], tree: Callable[[], Tree]
    ) -> Iterator[tuple[Selector, ByteRange]]:
        """`fired` indexes the triggers that matched. The file is parsed only if `tree` is called."""
        if file.is_test and not any(sink.selector.runs_on_tests for sink in self._models.sinks):
            return
        wanted = {word for index in fired for word in self._words[index] if word in text}
        words = {word.decode() for word in wanted.intersection(words_of(text))} if wanted else set()
        patterns = [self.triggers[index] for index in fired if not self._words[index]]
        if not words and not patterns:
            return
        module = module_of(file, text, tree())
        matcher = Matcher(Resolver(Program(), self._models))
        with deep_stack():
            found = [
                (match.sink.selector, (site.at, site.end))
                for site, scope in _candidates(module, words, patterns)
                for match in matcher.matches(site, scope)
            ]
        selectors = {selector.id: selector for selector, _ in found}
        suits = {name: _suits(selector, file, text) for name, selector in selectors.items()}
        yield from ((selector, span) for selector, span in found if suits[selector.id])


def _candidates(module: Module, words: set[str], patterns: list[str]) -> Iterator[tuple[Site, Scope]]:
    scopes, names = scopes_using(module, words)
    offsets = (
        match.start() for pattern in patterns for match in compile_pattern(pattern).finditer(module.text)
    )
    triggered = dict.fromkeys(module.scope.innermost(offset) for offset in offsets)
    for scope in dict.fromkeys([*scopes, *triggered]):
        every = scope in triggered
        for call in scope.body.calls:
            if every or written_name(call.callee) in names or isinstance(call.callee, Call):
                yield call, scope
        if every:
            yield from ((built, scope) for built in scope.body.strings.values())
        for write in scope.body.writes:
            if every or write.computed or (isinstance(write.key, Const) and write.key.value in names):
                yield write, scope
        if scope.name in names and not scope.decorators:
            yield from ((result, scope) for result in scope.body.returns)
        for child in scope.body.children:
            for decorator in child.decorators:
                if written_name(decorator.callee if isinstance(decorator, Call) else decorator) in names:
                    yield from ((result, child) for result in child.body.returns)
                    break


def _suits(selector: Selector, file: SourceFile, text: bytes) -> bool:
    def has(pattern: str, data: bytes) -> bool:
        return bool(compile_pattern(pattern).search(data))

    path = with_lower_suffix(file.path).encode()
    wanted = (selector.requires, text), (selector.paths, path)
    unwanted = (selector.unless_file, text), (selector.unless_paths, path)
    return (
        (selector.runs_on_tests or not file.is_test)
        and all(has(pattern, data) for pattern, data in wanted if pattern)
        and not any(has(pattern, data) for pattern, data in unwanted if pattern)
    )
