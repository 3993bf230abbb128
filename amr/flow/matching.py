"""Which sinks a call, a write or a return is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap

from amr.catalog.flow_rows import SinkRow
from amr.flow.ir import (
    Attr,
    Built,
    Call,
    Const,
    Container,
    Op,
    Path,
    Phi,
    Return,
    Scope,
    Site,
    Term,
    Write,
    last_name,
    without_fields,
)
from amr.flow.lookups import descends_by, lookup_keys
from amr.flow.models import Sink, slot
from amr.flow.names import UNRESOLVED, NameTable
from amr.flow.resolver import Resolver
from amr.flow.slots import Describer, path_of, terms_at
from amr.flow.things import Frame, Function, Object
from amr.text import compile_pattern

Value = tuple[Term, Frame, Path]


@dataclass(frozen=True, slots=True)
class Match:
    sink: Sink
    values: tuple[Value, ...]
    assumed: bool = False
    """The callee is known only by what the code calls it."""


class Matcher:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._models = resolver.models
        self._describer = Describer(resolver)

    def matches(self, site: Site, scope: Scope) -> Iterator[Match]:
        frame = self._resolver.open_frame(scope)
        if isinstance(site, Call):
            return self._call(site, frame)
        if isinstance(site, Built):
            return self._built(site, frame)
        return self._write(site, frame) if isinstance(site, Write) else self._return(site, scope)

    def _named(self, table: NameTable[Sink], names: list[str]) -> Iterator[tuple[Sink, bool]]:
        found: dict[Sink, bool] = {}
        for name in names:
            for sink in table.find(name):
                found[sink] = found.get(sink, True) and name.startswith(UNRESOLVED)
        return iter(found.items())

    def _call(self, call: Call, frame: Frame) -> Iterator[Match]:
        names = self._resolver.names(call.callee, frame)
        if isinstance(call.callee, Attr) and (holder := last_name(call.callee.base)):
            if not any(isinstance(t, Function | Object) for t in self._resolver.identify(call.callee, frame)):
                written = self._models.meaning(f"{UNRESOLVED}.{holder}")
                is_unknown = all(name.startswith(UNRESOLVED) for name in names)
                names = [*names, f"{written if is_unknown else f'{UNRESOLVED}.{holder}'}.{call.callee.key}"]
        for sink, assumed in self._named(self._models.calls, names):
            values = self._values(sink.row, call, frame)
            if (values or not sink.row.value) and self._applies(sink.row, call, frame):
                yield Match(sink, values, assumed)

    def _write(self, write: Write, frame: Frame) -> Iterator[Match]:
        key = write.key.value if isinstance(write.key, Const) and not write.computed else None
        suffix = f".{key}" if isinstance(key, str) else "[]"
        bases = [
            *self._resolver.names(write.base, frame),
            f"{UNRESOLVED}.{last_name(write.base) or 'object'}",
        ]
        # Conditions and values read a write as a call with the key and the value as arguments.
        keywords = {"key": write.key, "value": write.value}
        call = Call(write.at, write.end, Attr(write.at, write.base, "set"), [], keywords, [], None)
        for sink, _ in self._named(self._models.writes, [base + suffix for base in bases]):
            if not self._applies(sink.row, call, frame):
                continue
            if sink.row.shape != "nested-key":
                yield Match(sink, self._values(sink.row, call, frame))
            elif not isinstance(write.key, Const) and not _is_counter(write.key):
                keys = list(lookup_keys(self._resolver, write.base, frame))
                if descends_by(self._resolver, write.key, frame) and not isinstance(
                    without_fields(write.base), Container
                ):
                    keys.append((write.key, frame))
                if values := tuple((key, where, ()) for key, where in keys if not _is_counter(key)):
                    yield Match(sink, values)

    def _built(self, built: Built, frame: Frame) -> Iterator[Match]:
        parts = built.value.parts
        text = "".join(str(part.value) if isinstance(part, Const) else "{}" for part in parts).encode(
            errors="replace"
        )
        for sink in self._models.builders:
            if compile_pattern(sink.row.builds or "").search(text):
                yield Match(sink, ((built.value, frame, ()),), assumed=True)

    def _values(self, row: SinkRow, call: Call, frame: Frame) -> tuple[Value, ...]:
        return tuple(
            (term, frame, path_of(place.steps, call, frame, self._resolver))
            for place in map(slot, row.value)
            for term in terms_at(call, place)
        )

    def _applies(self, row: SinkRow, call: Call, frame: Frame) -> bool:
        def holds(place: str, pattern: str) -> bool:
            text = self._describer.at(call, slot(place), frame)
            return bool(compile_pattern(pattern).search(text.encode(errors="replace")))

        return all(starmap(holds, row.when.items())) and not any(starmap(holds, row.unless.items()))

    def _return(self, result: Return, scope: Scope) -> Iterator[Match]:
        value = result.value
        if isinstance(value, Container):
            # A tuple holds the body, then the status or headers.
            is_tuple = value.is_list and value.slots and scope.module.text[value.at] != ord("[")
            if not is_tuple:
                return
            value = value.slots[0][1]
        if not isinstance(value, Const):
            names = [*self._resolver.handlers.decorator_names(scope), f"{UNRESOLVED}.def.{scope.name}"]
            for sink, _ in self._named(self._models.returns, names):
                yield Match(sink, ((value, self._resolver.open_frame(scope), ()),))


def _is_counter(key: Term) -> bool:
    values = [value for value, _ in key.choices] if isinstance(key, Phi) else [key]
    return any(isinstance(v, Op) and v.operator in ("number", "-", "times", "over") for v in values)
