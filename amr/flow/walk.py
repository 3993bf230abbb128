"""The state of one backward search: the queue, what was seen, and how each place was reached."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from amr.flow.guards import Guards, Subject
from amr.flow.ir import ANY, Const, Fact, Free, Path, Term, unchanged
from amr.flow.resolver import Resolver
from amr.flow.things import Frame

BUILT = 1
"""The value is joined into a longer string before the sink."""
DECODED = 2
"""The value is decoded before the sink, which undoes an earlier escape."""
PARSED = 4
"""The value is parsed before the sink, so text can become an object."""


class Precision(NamedTuple):
    calls: int
    keys: int
    """How deep a value is followed into calls, and into objects. Past either, more is taken to flow."""
    guesses: int
    """Passing through unknown code is a guess. A chain of more than this is no evidence of a flow."""
    steps: int
    """Each is one term, read in one frame."""


@dataclass(slots=True, eq=False)
class Visit:
    term: Term
    frame: Frame
    path: Path
    flags: int = 0
    cleared: frozenset[Subject] = frozenset()
    removed: frozenset[str] = frozenset()
    """Characters that are replaced between here and the sink."""
    later: Visit | None = None
    """The next place on the way to the sink."""
    facts: Fact | None = None
    note: tuple[Frame, int, str] | None = None
    """The step that leads from here to `later`."""
    guesses: int = 0


@dataclass(frozen=True, slots=True)
class Arrival:
    visit: Visit
    kind: str
    label: str
    name: str = ""


Seen = dict[object, int]
"""The states that a search has queued, each with the fewest guesses that led to it."""


class Walk:
    def __init__(
        self, resolver: Resolver, guards: Guards, careful: bool, precision: Precision, dead_ends: Seen
    ) -> None:
        self.queue: deque[Visit] = deque()
        self.arrivals: list[Arrival] = []
        self.has_unknowns = False
        """Some of the value comes from code or data that was not followed."""
        self.met_tests = False
        self._resolver = resolver
        self._guards = guards
        self._careful = careful
        self._keys = precision.keys
        self._max_guesses = precision.guesses
        self._dead_ends = dead_ends
        self.seen: Seen = {}

    def _shortened(self, path: Path) -> Path:
        path = path[: self._keys]
        return path[: path.index(ANY, path.index(ANY) + 1) + 1] if path.count(ANY) > 1 else path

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
        guesses = later.guesses + assumed
        if guesses > self._max_guesses:
            self.has_unknowns = True
            return
        frame = frame or later.frame
        path = later.path if path is None else self._shortened(path)
        cleared = later.cleared
        if facts:
            self.met_tests = True
            if self._careful:
                if self._resolver.is_dead(facts, frame):
                    return
                if more := self._guards.cleared(facts, frame):
                    cleared |= more
        if cleared:
            root = term.name if isinstance(term, Free) else unchanged(term)
            if any((root, path[:length]) in cleared for length in range(len(path) + 1)):
                return
        flags |= later.flags
        removed = later.removed | removed if removed else later.removed
        key = term, frame, path, flags, cleared, removed
        if key in self._dead_ends and self._dead_ends[key] <= guesses:
            self.has_unknowns = True
        elif self.seen.get(key, guesses + 1) > guesses:
            self.seen[key] = guesses
            self.queue.append(Visit(term, frame, path, flags, cleared, removed, later, facts, note, guesses))
