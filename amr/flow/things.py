"""What a term can turn out to be, and the frames in which terms are read."""

from dataclasses import dataclass, field
from typing import Any

from amr.flow.ir import ANY, Attr, Call, Const, Container, Free, Param, Scope, Spread, Term
from amr.flow.names import UNRESOLVED


@dataclass(slots=True, eq=False)
class Frame:
    """A scope as entered by one call; or, with no call, as entered by any."""

    scope: Scope
    outer: Frame | None
    call: Call | None = None
    caller: Frame | None = None
    receiver: Ref | None = None
    shift: int = 0
    """How many of the call's arguments come before the first parameter."""
    depth: int = 0
    is_detached: bool = False
    """Entered past the limit on depth, only for the sources that it reads itself."""
    arguments: dict[Param, list[Ref]] = field(default_factory=dict)

    def of(self, scope: Scope) -> Frame:
        """The frame of this scope, or of one around it."""
        frame = self
        while frame.scope is not scope and frame.outer:
            frame = frame.outer
        return frame

    def passed(self, parameter: Param) -> list[Ref]:
        """What the frame's call gives the parameter."""
        if parameter not in self.arguments:
            assert self.call and self.caller
            terms, certain = arguments_for(parameter, self.call, self.shift)
            default = [(parameter.default, self)] if parameter.default and not certain else []
            self.arguments[parameter] = [*((term, self.caller) for term in terms), *default]
        return self.arguments[parameter]


Ref = tuple[Term, Frame]


def arguments_for(parameter: Param, call: Call, shift: int) -> tuple[list[Term], bool]:
    """The arguments that may fill a parameter, and whether one surely does."""
    position, at = parameter.index + shift, call.at
    spread = [value for name, value in call.keywords.items() if name.startswith("**")]
    if parameter.gathers == "**":
        taken = {other.name for other in parameter.scope.body.parameters}
        slots: list[tuple[Term | None, Term]] = [
            (None, Spread(at, value)) if name.startswith("**") else (Const(at, name), value)
            for name, value in call.keywords.items()
            if name not in taken
        ]
        return [Container(at, False, slots)], True
    first_spread = next((n for n, item in enumerate(call.arguments) if isinstance(item, Spread)), None)
    if parameter.gathers:
        if first_spread is not None:
            rest = call.arguments[max(0, min(position, first_spread)) :]
            return [Container(at, True, [(None, item) for item in rest])], True
        rest = call.arguments[max(0, position) :]
        return [Container(at, True, [(Const(at, n), item) for n, item in enumerate(rest)])], True
    if parameter.name in call.keywords:
        return [call.keywords[parameter.name]], True
    if 0 <= position < (len(call.arguments) if first_spread is None else first_spread):
        return [call.arguments[position]], True
    maybe: list[Term] = [Attr(at, mapping, parameter.name) for mapping in spread]
    if first_spread is not None and position >= first_spread == len(call.arguments) - 1:
        # Arguments that are handed on whole keep their places.
        last = call.arguments[-1]
        if isinstance(last, Spread) and isinstance(last.value, Free | Param):
            return [*maybe, Attr(at, last.value, position - first_spread)], False
    for item in call.arguments[first_spread:] if first_spread is not None and position >= 0 else ():
        maybe.append(Attr(at, item.value, ANY) if isinstance(item, Spread) else item)
    return maybe, False


@dataclass(frozen=True, slots=True)
class Name:
    """Something outside the project, or unknown."""

    text: str


@dataclass(frozen=True, slots=True)
class Known:
    value: Any
    certain: bool = True
    """False for a setting, which other code may replace."""


@dataclass(frozen=True, slots=True)
class Function:
    scope: Scope
    outer: Frame
    receiver: Ref | None = None
    shift: int = 0


@dataclass(frozen=True, slots=True)
class Object:
    """A class of the project, or an instance of it."""

    scope: Scope
    outer: Frame
    is_instance: bool
    skips_own: bool = False
    """Seen through `super`."""


@dataclass(frozen=True, slots=True)
class Package:
    """A Python module or folder, by its path without a suffix."""

    path: str
    name: str


@dataclass(frozen=True, slots=True)
class Made:
    """A container, a pattern, a built string, or an object with a field just set."""

    term: Term
    frame: Frame


Thing = Name | Known | Function | Object | Package | Made
Things = tuple[Thing, ...]
OPAQUE: Things = (Name(UNRESOLVED),)
