"""The state of one backward search: the queue, what was seen, and how each place was reached."""

from collections import deque
from dataclasses import dataclass

from amr.flow.guards import Guards, Subject
from amr.flow.ir import Const, Fact, Free, Path, Term
from amr.flow.resolver import Resolver
from amr.flow.things import Frame

MAX_PATH = 6
"""Deeper keys are dropped, which only widens what is followed."""

BUILT = 1
"""The value is joined into a longer string before the sink."""
DECODED = 2
"""The value is decoded before the sink, which undoes an earlier escape."""
REWORKED = 4
"""The sink gets something computed from the value, and not the value itself."""


@dataclass(slots=True, eq=False)
class Visit:
    term: Term
    frame: Frame
    path: Path
    flags: int = 0
    cleared: frozenset[Subject] = frozenset()
    removed: frozenset[str] = frozenset()
    """Characters that are replaced between here and the sink."""
    later: "Visit | None" = None
    """The next place on the way to the sink."""
    facts: Fact | None = None
    note: tuple[Frame, int, str] | None = None
    """The step that leads from here to `later`."""
    assumed: bool = False


@dataclass(frozen=True, slots=True)
class Arrival:
    visit: Visit
    kind: str
    label: str


class Walk:
    def __init__(self, resolver: Resolver, guards: Guards, careful: bool) -> None:
        self.queue: deque[Visit] = deque()
        self.arrivals: list[Arrival] = []
        self.has_unknowns = False
        """Some of the value comes from code or data that was not followed."""
        self.met_tests = False
        self._resolver = resolver
        self._guards = guards
        self._careful = careful
        self._seen: set[object] = set()

    def go(
        self,
        later: Visit,
        term: Term,
        frame: Frame | None = None,
        path: Path | None = None,
        facts: Fact | None = None,
        *,
        note: tuple[Frame, int, str] | None = None,
        flags: int = 0,
        assumed: bool = False,
        removed: frozenset[str] = frozenset(),
    ) -> None:
        """Follows `term`, which `facts` hold for, unless they rule it out."""
        if type(term) is Const:
            return
        frame = frame or later.frame
        path = later.path if path is None else path[:MAX_PATH]
        cleared = later.cleared
        if facts:
            self.met_tests = True
            if self._careful:
                if self._resolver.is_dead(facts, frame):
                    return
                if more := self._guards.cleared(facts, frame):
                    cleared |= more
        if cleared:
            root = term.name if isinstance(term, Free) else term
            if any((root, path[:length]) in cleared for length in range(len(path) + 1)):
                return
        flags |= later.flags
        removed = later.removed | removed if removed else later.removed
        key = term, frame, path, flags, cleared, removed
        if key not in self._seen:
            self._seen.add(key)
            visit = Visit(
                term, frame, path, flags, cleared, removed, later, facts, note, assumed or later.assumed
            )
            self.queue.append(visit)
