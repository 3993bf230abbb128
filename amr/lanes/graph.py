"""Read-only questions about definitions, calls and flows. Calls are matched by name, in any language."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import re2
from pydantic import Field
from tree_sitter import Query, QueryCursor

from amr.catalog.languages import languages
from amr.execute.guard import cpu_limit
from amr.execute.interface import Executor, Failure
from amr.execute.retry import run_in_batches
from amr.gateway.conversation import Tool, ToolError
from amr.gateway.replies import Shape
from amr.judge.tools import ReadScope, listing
from amr.judge.untrusted import shortened
from amr.records.signals import Signal
from amr.records.source import LineRange
from amr.select.stage import FILE_CPU_SECONDS, batches_of
from amr.snapshot.snapshot import Snapshot
from amr.syntax.lines import LineIndex
from amr.syntax.nodes import function_name
from amr.syntax.outline import Outline, function_names
from amr.syntax.parsing import MAX_PARSE_BYTES, grammar, parse
from amr.text import compile_pattern

_MAX_ROWS = 40
_CALL = r"([A-Za-z_$][\w$]*)[ \t]*\("


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    file: str
    lines: LineRange


Index = Mapping[str, Sequence[Definition]]
"""Each file's named functions, by first line."""


def index_functions(snapshot: Snapshot, paths: Iterable[str], executor: Executor) -> Index:
    """A file that fails here has no definitions. The other tools still read it."""
    files = (snapshot.files[path] for path in paths)
    code = (file for file in files if languages()[file.language].programming)
    results = run_in_batches(executor, _functions_in, snapshot, list(batches_of(code)))
    return dict(sorted((path, found) for path, found in results if not isinstance(found, Failure)))


def _functions_in(snapshot: Snapshot, path: str) -> list[Definition]:
    name = snapshot.files[path].language
    language, text = languages()[name], snapshot.masked(path)
    lines = LineIndex(text)
    if language.grammar and language.functions and len(text) <= MAX_PARSE_BYTES:
        with cpu_limit(FILE_CPU_SECONDS):
            nodes = QueryCursor(_functions_query(name)).captures(parse(name, text).root_node).get("f", ())
            found = [(function_name(node, text), lines.lines_of(*node.byte_range)) for node in nodes]
    else:
        outline = Outline(text, language, lines)
        owners = (outline.function_at(lines.line_at(start)) for start, _ in function_names(text, language))
        found = [(function.name, function.lines) for function in owners if function]
    named = (Definition(_last_word(name), path, span) for name, span in found if name)
    return sorted(named, key=lambda definition: (definition.lines, definition.name))


@cache
def _functions_query(language: str) -> Query:
    known = grammar(language)
    types = sorted(kind for kind in languages()[language].functions if known.id_for_node_kind(kind, True))
    return Query(known, f"[{' '.join(f'({kind})' for kind in types)}] @f")


def _last_word(name: str) -> str:
    """`exports.run` and `Job::run` are both called as `run`."""
    return name.replace(":", ".").rpartition(".")[2].strip("'\"() ")


class NameArguments(Shape):
    name: str = Field(min_length=1, max_length=200, description="A function or method")
    path: str = Field(default="", max_length=500, description="Only in this file, folder or glob")


class PathArguments(Shape):
    path: str = Field(default="", max_length=500, description="A file, folder or glob")


class Graph:
    def __init__(self, snapshot: Snapshot, index: Index, signals: Sequence[Signal], scope: ReadScope) -> None:
        self._snapshot = snapshot
        self._index = index
        self._signals = signals
        self._scope = scope
        self._named: defaultdict[str, list[Definition]] = defaultdict(list)
        for path in scope.paths():
            for definition in index.get(path, ()):
                self._named[definition.name].append(definition)

    def tools(self) -> list[Tool[Any]]:
        def tool(name: str, description: str, arguments: type[Any], rows: Any) -> Tool[Any]:
            def run(given: Any) -> str:
                return listing(name.lower(), list(islice(rows(given), _MAX_ROWS + 1)), _MAX_ROWS)

            return Tool(name, description, arguments, run)

        return [
            tool("Definitions", "Find where a function is defined.", NameArguments, self._definitions),
            tool("Callers", "Find the lines that use a function's name.", NameArguments, self._callers),
            tool("Callees", "List the project's functions that one calls.", NameArguments, self._callees),
            tool("Flows", "List the sinks in some files, and what reaches them.", PathArguments, self._flows),
        ]

    def _defined(self, arguments: NameArguments) -> list[Definition]:
        within = set(self._scope.paths(arguments.path))
        return [found for found in self._named.get(_last_word(arguments.name), ()) if found.file in within]

    def _definitions(self, arguments: NameArguments) -> Iterator[str]:
        for found in self._defined(arguments):
            yield f"{_place(found)}|{shortened(self._snapshot.lines(found.file)[found.lines[0] - 1].strip())}"

    def _callers(self, arguments: NameArguments) -> Iterator[str]:
        """Any use counts, since handlers and guards are passed as values or written as decorators."""
        name = _last_word(arguments.name)
        if not name:
            raise ToolError("not a function's name.")
        used = compile_pattern(rf"^(?:.*[^\w$\n])?{re2.escape(name)}(?:[^\w$\n].*)?$")
        for path in filter(self._index.__contains__, self._scope.paths(arguments.path)):
            text = self._snapshot.masked(path)
            if name.encode() not in text:
                continue
            lines = LineIndex(text)
            for match in used.finditer(text):
                line = lines.line_at(match.start())
                owner = owner_of(self._index, path, line)
                if not (owner and owner.name == name and owner.lines[0] == line):
                    code = shortened(match.group().decode(errors="replace").strip())
                    yield f"{path}:{line}{f' in {owner.name}' if owner else ''}|{code}"

    def _callees(self, arguments: NameArguments) -> Iterator[str]:
        for caller in self._defined(arguments):
            text = self._snapshot.masked(caller.file)
            calls = compile_pattern(_CALL).finditer(text, *LineIndex(text).bytes_of(*caller.lines))
            for name in dict.fromkeys(call.group(1).decode() for call in calls):
                targets = [target for target in self._named.get(name, ()) if target != caller]
                nearest = [target for target in targets if target.file == caller.file] or targets
                if nearest:
                    more = f" and {len(nearest) - 3} more" if len(nearest) > 3 else ""
                    yield f"{_place(caller)} calls {name}: {', '.join(map(_place, nearest[:3]))}{more}"

    def _flows(self, arguments: PathArguments) -> Iterator[str]:
        within = set(self._scope.paths(arguments.path))
        sinks = [s for s in self._signals if s.file in within and s.role == "sink" and not s.constant]
        for signal in sorted(sinks, key=lambda signal: not (signal.flow and signal.flow.steps)):
            flow = signal.flow
            path = " > ".join(f"{step.file}:{step.line}" for step in flow.steps) if flow else ""
            result = f"{flow.outcome} {flow.reason} {path}" if flow else "not traced"
            yield shortened(f"{signal.file}:{signal.line} {signal.weakness}: {' '.join(result.split())}")


def owner_of(index: Index, path: str, line: int) -> Definition | None:
    """The innermost named function around a line."""
    definitions = index.get(path, ())
    before = bisect_right(definitions, line, key=lambda definition: definition.lines[0])
    return next((found for found in reversed(definitions[:before]) if line <= found.lines[1]), None)


def _place(definition: Definition) -> str:
    return f"{definition.file}:{definition.lines[0]}-{definition.lines[1]}"
