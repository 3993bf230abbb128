"""Finding the sinks of one file, for the select stage."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Tree

from amr.catalog.catalog import Catalog
from amr.catalog.packs import Selector
from amr.flow.callers import scopes_using, written_name
from amr.flow.ir import Call, Const, Module, Scope, Site, words_of
from amr.flow.lowering import module_of
from amr.flow.matching import Matcher
from amr.flow.models import Models, Sink, models_for
from amr.flow.names import UNRESOLVED, expand_all, last_part
from amr.flow.program import Program
from amr.flow.resolver import Resolver
from amr.flow.stack import deep_stack
from amr.records.source import ByteRange, SourceFile, with_lower_suffix
from amr.text import compile_pattern

_WORD = re.compile(r"[\w$]+")
_MAX_ALIAS_HOPS = 3


class SinkFinder:
    """A sink's name gives its trigger: the library that it starts with, or the text that it ends with."""

    def __init__(self, catalog: Catalog, language: str) -> None:
        self._models = models_for(catalog, language)
        words: dict[str, dict[str, None]] = defaultdict(dict)
        self._own_triggers: set[str] = set()
        for sink in self._models.sinks:
            if sink.row.trigger:
                self._own_triggers.add(sink.row.trigger)
                words[sink.row.trigger].clear()
            else:
                for trigger, word in _marks(sink, self._models):
                    words[trigger][word] = None
        self.triggers = list(words)
        """Patterns that join the select stage's one pass."""
        self._words = [[word.encode() for word in found] for found in words.values()]

    def find(
        self, file: SourceFile, text: bytes, fired: Sequence[int], tree: Callable[[], Tree]
    ) -> Iterator[tuple[Selector, ByteRange]]:
        """`fired` indexes the triggers that matched. The file is parsed only if `tree` is called."""
        if file.is_test and not any(sink.selector.runs_on_tests for sink in self._models.sinks):
            return
        present = set(words_of(text))
        words = {word.decode() for index in fired for word in self._words[index] if word in present}
        patterns = [self.triggers[index] for index in fired if self.triggers[index] in self._own_triggers]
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


def _marks(sink: Sink, models: Models) -> Iterator[tuple[str, str]]:
    """Each trigger, with a word that the function holding the sink must then use."""
    row = sink.row
    for glob in expand_all((*row.call, *row.write, *row.returned_by)):
        word = _WORD.findall(last_part(glob))[-1:] or _WORD.findall(glob)[-1:]
        for spelling in _spellings(glob, models, _MAX_ALIAS_HOPS):
            ending = _WORD.findall(last_part(spelling))[-1:] or word
            yield from ((_trigger(spelling), text) for text in {*word, *ending})


def _spellings(glob: str, models: Models, hops: int) -> Iterator[str]:
    yield glob
    for alias, meaning in models.aliases if hops and not glob.startswith(("*", "remote", "outgoing")) else ():
        if glob.startswith(meaning) and glob[len(meaning) :][:1] in ".([":
            yield from _spellings(alias + glob[len(meaning) :], models, hops - 1)


def _trigger(glob: str) -> str:
    parts = [part.replace("()", "").replace("[]", "") for part in glob.split(".")]
    if parts[0] in ("*", UNRESOLVED, "remote", "outgoing", "jsx") or "*" in parts[0]:
        ending = _escaped(parts[-1])
        holder = parts[-2] if len(parts) > 2 and parts[-2].strip("*") else ""
        if holder and parts[0] == "*":
            return rf"(?i:{_escaped(holder.lstrip('*'))})(?:\([^()]*\))?\s*\??\.{ending}\b"
        return rf"\b{ending}\b" if parts[0] == "jsx" or len(parts) == 1 else rf"\.\s*{ending}\b"
    root = max(_WORD.findall(parts[0]), key=len)
    return r"\$\s*[.(]" if root == "$" else rf"\b{_escaped(root)}\b"


def _escaped(part: str) -> str:
    return re.escape(part).replace(r"\*", r"\w*")
