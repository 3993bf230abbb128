"""Which sinks a call, a write or a return is."""

from collections.abc import Iterator
from dataclasses import dataclass

from amr.flow.ir import (
    Attr,
    Call,
    Const,
    Container,
    Free,
    Index,
    Param,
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
from amr.flow.models import Sink, slot
from amr.flow.names import UNRESOLVED, NameTable
from amr.flow.resolver import Resolver
from amr.flow.slots import Describer, path_of, terms_at
from amr.flow.things import Frame, Function, Object
from amr.text import compile_pattern


@dataclass(frozen=True, slots=True)
class Match:
    sink: Sink
    values: tuple[tuple[Term, Path], ...]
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
                names = [*names, f"{UNRESOLVED}.{holder}.{call.callee.key}"]
        for sink, assumed in self._named(self._models.calls, names):
            row = sink.row
            values = tuple(
                (term, path_of(place.steps, call, frame, self._resolver))
                for place in map(slot, row.value)
                for term in terms_at(call, place)
            )
            if row.value and not values:
                continue
            if all(self._holds(call, frame, *test) for test in row.when.items()):
                if not any(self._holds(call, frame, *test) for test in row.unless.items()):
                    yield Match(sink, values, assumed)

    def _holds(self, call: Call, frame: Frame, place: str, pattern: str) -> bool:
        text = self._describer.at(call, slot(place), frame)
        return bool(compile_pattern(pattern).search(text.encode(errors="replace")))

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
            row = sink.row
            if row.shape == "nested-key" and (
                isinstance(write.key, Const) or not self._is_nested(write.base, frame)
            ):
                continue
            if all(self._holds(call, frame, *test) for test in row.when.items()):
                if not any(self._holds(call, frame, *test) for test in row.unless.items()):
                    values = tuple(
                        (term, path_of(place.steps, call, frame, self._resolver))
                        for place in map(slot, row.value)
                        for term in terms_at(call, place)
                    )
                    if row.shape == "nested-key":
                        values = tuple((key, ()) for key in self.lookup_keys(write.base, frame))
                    yield Match(sink, values)

    def _is_nested(self, base: Term, frame: Frame) -> bool:
        return any(True for _ in self.lookup_keys(base, frame))

    def lookup_keys(self, base: Term, frame: Frame) -> Iterator[Term]:
        """The computed keys by which an object may have been looked up, in a loop or a recursion too."""
        pending, seen = [base], set()
        while pending:
            term = without_fields(pending.pop())
            if term in seen:
                continue
            seen.add(term)
            if isinstance(term, Index):
                yield term.key
            elif isinstance(term, Phi):
                pending += (value for value, _ in term.choices)
            elif getattr(term, "operator", "") in ("or", "??", "and"):
                pending += term.operands  # type: ignore[attr-defined]
            elif isinstance(term, Free):
                pending += (origin[0] for origin in self._resolver.origins(term, frame))
            elif isinstance(term, Param) and term.scope.name:
                for scope in term.scope.module.scope.mentioning(term.scope.name):
                    for call in scope.body.calls:
                        if last_name(call.callee) == term.scope.name and 0 <= term.index < len(
                            call.arguments
                        ):
                            if scope is frame.scope:
                                pending.append(call.arguments[term.index])

    def _return(self, result: Return, scope: Scope) -> Iterator[Match]:
        value = result.value
        if isinstance(value, Container):
            # A tuple holds the body, then the status or headers.
            is_tuple = value.is_list and value.slots and scope.module.text[value.at] != ord("[")
            if not is_tuple:
                return
            value = value.slots[0][1]
        if not isinstance(value, Const):
            names = list(self._resolver.handlers.decorator_names(scope))
            for sink, _ in self._named(self._models.returns, names):
                yield Match(sink, ((value, ()),))
