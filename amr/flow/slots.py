"""Reading the places that presets name, such as `0|url` or `1.shell`, in a real call."""

from collections.abc import Iterator

from amr.flow.ir import (
    RESULT,
    Attr,
    Call,
    Concat,
    Container,
    Free,
    Key,
    Mutated,
    Path,
    Phi,
    Regex,
    Spread,
    Term,
    last_name,
)
from amr.flow.models import Slot
from amr.flow.resolver import Resolver
from amr.flow.things import Frame, Function, Known, Made, Name, Object, Ref

ABSENT = "absent"
_MAX_DEPTH = 3
_MAX_ITEMS = 12
_MAX_TERMS = 100


def terms_at(call: Call, slot: Slot) -> list[Term]:
    """The arguments or receiver that a slot starts from."""
    for base in slot.bases:
        if base == "self":
            return [call.callee.base] if isinstance(call.callee, Attr) else []
        if base == "all":
            return [*call.arguments, *call.keywords.values()]
        if base == "rest":
            return call.arguments[1:]
        if isinstance(base, str):
            if base in call.keywords:
                return [call.keywords[base]]
        elif -len(call.arguments) <= base < len(call.arguments):
            return [call.arguments[base]]
    last = call.arguments[-1] if call.arguments and isinstance(slot.bases[0], int) else None
    return [last] if isinstance(last, Spread) else []


def path_of(steps: tuple[str, ...], call: Call, frame: Frame, resolver: Resolver) -> Path:
    path: list[Key] = []
    for step in steps:
        inner = step[1:-1]
        if step.startswith("."):
            path.append(step[1:])
        elif inner.startswith("$"):
            position = int(inner[1:])
            path.append(
                resolver.key(call.arguments[position], frame) if position < len(call.arguments) else "[*]"
            )
        else:
            path.append(
                int(inner) if inner.isdigit() and step[0] == "[" else RESULT if step[0] == "(" else step
            )
    return tuple(path)


class Describer:
    """Writes a value as short text, for the `when` and `unless` patterns of a sink."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._room = 0

    def at(self, call: Call, slot: Slot, frame: Frame) -> str:
        self._room = _MAX_TERMS
        terms = terms_at(call, slot)
        for step in slot.steps:
            key: Key = step[1:] if step.startswith(".") else int(step[1:-1]) if step[1:-1].isdigit() else step
            terms = [Attr(term.at, term, key) for term in terms]
        if not terms:
            spread = [value for name, value in call.keywords.items() if name.startswith("**")]
            terms = [Attr(value.at, value, slot.bases[-1]) for value in spread]
        return ", ".join(self.describe(term, frame) for term in terms) or ABSENT

    def describe(self, term: Term, frame: Frame, depth: int = _MAX_DEPTH) -> str:
        self._room -= 1
        if not depth or self._room < 0:
            return "?"
        return " | ".join(dict.fromkeys(self._one(*ref, depth) for ref in self._origins(term, frame, 6)))

    def _origins(self, term: Term, frame: Frame, depth: int) -> Iterator[Ref]:
        if depth and isinstance(term, Phi):
            for value, facts in term.choices[:_MAX_ITEMS]:
                if not self._resolver.is_dead(facts, frame):
                    yield from self._origins(value, frame, depth // 2)
        elif depth and isinstance(term, Free) and (origins := self._resolver.origins(term, frame)):
            yield from self._origins(*origins[0][:2], depth - 1)
        else:
            yield term, frame

    def _one(self, term: Term, frame: Frame, depth: int) -> str:
        calls: list[str] = []
        while isinstance(term, Mutated):
            if term.position < 0 and len(calls) < _MAX_ITEMS:
                calls.append(f".{last_name(term.call.callee)}({self._arguments(term.call, frame, depth)})")
            term = term.old
        if calls:
            return self.describe(term, frame, depth) + "".join(reversed(calls))
        if isinstance(term, Call) and not self._resolver.constant(term, frame):
            if names := self._resolver.names(term.callee, frame):
                return f"{names[0]}({self._arguments(term, frame, depth)})"
        return " | ".join(self._thing(thing, depth) for thing in self._resolver.identify(term, frame))

    def _arguments(self, call: Call, frame: Frame, depth: int) -> str:
        listed = [self.describe(argument, frame, depth - 1) for argument in call.arguments[:_MAX_ITEMS]]
        named = [f"{name}={self.describe(value, frame, depth - 1)}" for name, value in call.keywords.items()]
        return ", ".join([*listed, *named])

    def _thing(self, thing: object, depth: int) -> str:
        if isinstance(thing, Known):
            value = thing.value
            return f'"{value}"' if isinstance(value, str) else "null" if value is None else str(value).lower()
        if isinstance(thing, Name):
            return ABSENT if thing.text.startswith(("dict().", "list()[")) else thing.text
        if isinstance(thing, Object):
            line = self._resolver.ancestors(thing)
            return " < ".join(base.text if isinstance(base, Name) else base.scope.name for base in line)
        if isinstance(thing, Made):
            return self._made(thing.term, thing.frame, depth)
        return "function" if isinstance(thing, Function) else "?"

    def _made(self, term: Term, frame: Frame, depth: int) -> str:
        if isinstance(term, Regex):
            return f"/{term.pattern}/{term.flags}"
        if isinstance(term, Concat):
            parts = (self._resolver.constant(part, frame) for part in term.parts)
            return '"' + "".join(str(part.value) if part else "{}" for part in parts) + '"'
        if not isinstance(term, Container):
            return "?"
        items = [
            ("" if term.is_list or not key else f"{self._resolver.key(key, frame)}=")
            + (
                self.describe(value.value, frame, depth).strip("[]{}")
                if isinstance(value, Spread)
                else self.describe(value, frame, depth - 1)
            )
            for key, value in term.slots[:_MAX_ITEMS]
        ]
        return ("[%s]" if term.is_list else "{%s}") % ", ".join(items)
