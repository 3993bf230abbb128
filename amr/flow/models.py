"""One language's presets, compiled for lookup by name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from amr.catalog.catalog import Catalog
from amr.catalog.flow_rows import ModelRow, SinkRow
from amr.catalog.packs import Selector
from amr.flow.ir import Key
from amr.flow.names import UNRESOLVED, NameTable, expand

SOURCES = ("remote", "local")
"""A name that starts with one of these is untrusted data."""
STRUCTURED = "remote.tree"
"""Remote data that can be an object, and not only text."""
_MAX_NAME = 160
_STEP = re.compile(r"\.[\w$-]+|\[[^\]]+\]|\(\d*\)")


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a call, such as `0|url`, `self[$0]` or `1.shell`."""

    bases: tuple[Key, ...]
    steps: tuple[str, ...]


@cache
def slot(text: str) -> Slot:
    first = _STEP.search(text)
    bases = text[: first.start() if first else None].split("|")
    return Slot(tuple(int(b) if b.lstrip("-").isdigit() else b for b in bases), tuple(_STEP.findall(text)))


@dataclass(frozen=True, slots=True)
class Transfer:
    origin: Slot
    target: Slot
    keeps_shape: bool


@cache
def transfer(text: str) -> Transfer:
    origin, arrow, target = text.split()
    return Transfer(slot(origin), slot(target), arrow == "->")


@dataclass(frozen=True, slots=True, eq=False)
class Sink:
    selector: Selector
    row: SinkRow


class Models:
    def __init__(self, catalog: Catalog, language: str) -> None:
        # A user's packs load last, and their rows win.
        self.rows = rows = catalog.models_for(language)[::-1]
        self.sinks = [Sink(s, row) for s in catalog.selectors_for(language) for row in s.sinks]
        self.calls = NameTable((sink.row.call, sink) for sink in self.sinks)
        self.writes = NameTable((sink.row.write, sink) for sink in self.sinks)
        self.builders = [sink for sink in self.sinks if sink.row.builds]
        self.returns = NameTable((sink.row.returned_by, sink) for sink in self.sinks)
        self._meanings = NameTable(
            (row.name, meaning)
            for row in rows
            if (meaning := row.means or row.source) and row.arguments is None
        )
        self.parameters = NameTable((row.parameter, row) for row in rows)
        self.decorators = NameTable((row.decorator, row) for row in rows)
        self.registrars = NameTable((row.passed_to, row) for row in rows)
        self.functions = NameTable((row.function, row) for row in rows)
        self.open_to_libraries = {weakness for row in rows if row.library for weakness in row.weakness}
        self.sources = {row.source for row in rows if row.source}
        self.logins = NameTable((row.name, row) for row in rows if row.login)

    @cached_property
    def behaviours(self) -> NameTable[ModelRow]:
        return NameTable(
            (row.name, row)
            for row in self.rows
            if row.flows
            or row.clean
            or row.sanitizes
            or row.checks
            or row.effect
            or row.arguments is not None
        )

    @cached_property
    def clean_fields(self) -> NameTable[ModelRow]:
        cleaning = (row for row in self.rows if row.clean)
        return NameTable(([glob for glob in row.name if glob.startswith("field.")], row) for row in cleaning)

    def effect(self, name: str) -> str | None:
        return next((row.effect for row in self.behaviours.find(name) if row.effect), None)

    def meaning(self, name: str) -> str:
        if len(name) > _MAX_NAME:
            return f"{UNRESOLVED}.{name[-_MAX_NAME // 2 :]}"
        if source_kind(name):
            return name
        for _ in range(4):
            meanings = self._meanings.find(name)
            if not meanings or meanings[0] == name:
                break
            name = meanings[0]
        return name

    def extend(self, name: str, key: Key) -> str:
        is_item = isinstance(key, int) or key.startswith("[")
        return self.meaning(f"{name}[]" if is_item else f"{name}.{str(key).lstrip('.')}")

    def needs(self, weakness: str) -> list[frozenset[str]]:
        return [frozenset(group) for row in self._about(weakness) for group in row.needs]

    def is_about_hosts(self, weakness: str) -> bool:
        return any(row.position == "host" for row in self._about(weakness))

    def _about(self, weakness: str) -> Iterator[ModelRow]:
        return (row for row in self._class_rows if weakness in row.weakness)

    @cached_property
    def _class_rows(self) -> list[ModelRow]:
        return [row for row in self.rows if row.weakness]

    @cached_property
    def aliases(self) -> list[tuple[str, str]]:
        """Each name pattern that stands for another name, with that name."""
        return [
            (choice, meaning)
            for row in self.rows
            for glob in (*row.name, *row.parameter, *row.decorator, *row.passed_to, *row.function)
            for meaning in filter(None, (row.means, *(name for name in row.parameters if name != "_")))
            for choice in expand(glob)
        ]


def source_kind(name: str) -> str | None:
    return next((kind for kind in SOURCES if name.startswith(kind) and name[len(kind) :][:1] in ".(["), None)


_MAX_COMPILED = 32
_compiled: dict[tuple[str, str | tuple[int, ...]], Models] = {}


def models_for(catalog: Catalog, language: str) -> Models:
    """Languages with the same presets, such as JavaScript and TypeScript, share one."""
    key = catalog.digest, language
    if key not in _compiled:
        if len(_compiled) >= _MAX_COMPILED:
            _compiled.clear()
        presets = catalog.digest, tuple(_preset_packs(catalog, language))
        _compiled[key] = _compiled[presets] = _compiled.get(presets) or Models(catalog, language)
    return _compiled[key]


def _preset_packs(catalog: Catalog, language: str) -> Iterator[int]:
    for index, loaded in enumerate(catalog.packs):
        if loaded.applies_to(language) and (
            loaded.pack.models or any(s.sinks for s in loaded.pack.selectors)
        ):
            yield index
