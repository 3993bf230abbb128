"""Words that a pattern can read in more than one way, found in products of its automaton."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from amr.select.checks.regexes.machine import Allowance, Program
from amr.select.checks.regexes.syntax import ANY, mask_of, span

_START = -1
_SEARCH = -2
"""The state of skipping a character to try the pattern at the next offset."""
_READABLE = (mask_of("a"), span(97, 122), span(48, 57), span(65, 90), mask_of(" "), span(33, 126), ANY)


@dataclass(frozen=True, slots=True)
class Pump:
    """Repeating `word` after `prefix` multiplies the ways to read the text."""

    prefix: str
    word: str
    nested: bool = False
    """Both readings return to the same loop, so the ways may double with each copy."""
    restarts: bool = False
    """One of the readings is a later starting offset."""


def pumps(program: Program, searching: bool, allowance: Allowance) -> Iterator[Pump]:
    """The worst kinds first. Look-arounds are ignored, so each still has to be tried."""
    automaton = _Automaton(program, allowance)
    loops = [state for state in automaton.reach(_START) if state in automaton.reach(state)]
    loops.sort(reverse=True)
    for state in loops:
        if word := automaton.two_cycles(state):
            yield Pump(automaton.path_to(state), word, nested=True)
    for first in loops:
        for second in loops:
            later = second in automaton.reach(first) and first not in automaton.reach(second)
            if later and (word := automaton.shared_cycle(first, second)):
                yield Pump(automaton.path_to(first), word)
    if searching:
        for state in loops:
            if word := automaton.shared_cycle(_SEARCH, state):
                yield Pump("", word, restarts=True)


class _Automaton:
    """A state is a `char` instruction that has just read its character."""

    def __init__(self, program: Program, allowance: Allowance) -> None:
        self._program = program
        self._allowance = allowance
        self.follow = cache(self._follow)
        self.reach = cache(self._reach)

    def _mask(self, state: int) -> int:
        return ANY if state == _SEARCH else self._program.code[state].mask

    def _follow(self, state: int) -> Counter[int]:
        """The next states, each with the number of routes to it."""
        code = self._program.code
        found = Counter([_SEARCH] if state == _SEARCH else [])
        pending = [(self._program.start if state < 0 else code[state].next, 0)]
        visits: Counter[tuple[int, int]] = Counter()
        while pending:
            self._allowance.spend()
            address, entered = place = pending.pop()
            visits[place] += 1
            if address < 0 or visits[place] > 2:
                continue
            step = code[address]
            if step.op == "char":
                found[address] += 1
            elif step.edge and (step.edge.kind == "$" or (step.edge.kind == "^" and state != _START)):
                continue
            elif step.op != "again" or not entered & step.mask:
                pending.append((step.next, entered | step.mask if step.op == "enter" else entered))
                if step.op in ("fork", "ahead", "not-ahead"):
                    pending.append((step.other, entered))
        return found

    def _reach(self, state: int) -> set[int]:
        seen: set[int] = set()
        pending = [state]
        while pending:
            fresh = self.follow(pending.pop()).keys() - seen
            self._allowance.spend()
            seen |= fresh
            pending += fresh
        return seen

    def _toward(self, state: int, goal: int, mask: int = ANY) -> Iterator[tuple[int, int]]:
        """The next states that can read a character of `mask` and still get to the goal."""
        self._allowance.spend(len(self.follow(state)))
        for after in self.follow(state):
            if (shared := mask & self._mask(after)) and (after == goal or goal in self.reach(after)):
                yield after, shared

    def path_to(self, goal: int) -> str:
        return _shortest_word(_START, goal, lambda state: self._toward(state, goal))

    def two_cycles(self, home: int) -> str:
        """A word that leads from a state back to it by two different routes."""

        def moves(place: tuple[int, int, bool]) -> Iterator[tuple[tuple[int, int, bool], int]]:
            one, other, parted = place
            for first, mask in self._toward(one, home):
                for second, shared in self._toward(other, home, mask):
                    yield (first, second, parted or first != second or self.follow(one)[first] > 1), shared

        return _shortest_word((home, home, False), (home, home, True), moves)

    def shared_cycle(self, early: int, late: int) -> str:
        """A word that loops at both states, and also leads from the early one to the late one."""

        def moves(place: tuple[int, int, int]) -> Iterator[tuple[tuple[int, int, int], int]]:
            for staying, mask in self._toward(place[0], early):
                for arrived, both in self._toward(place[2], late, mask):
                    for crossing, shared in self._toward(place[1], late, both):
                        yield (staying, crossing, arrived), shared

        return _shortest_word((early, early, late), (early, late, late), moves)


def _shortest_word[State](
    start: State, goal: State, moves: Callable[[State], Iterable[tuple[State, int]]]
) -> str:
    words = {start: ""}
    queue = deque([start])
    while queue and goal not in words:
        place = queue.popleft()
        for after, mask in moves(place):
            if after not in words:
                words[after] = words[place] + _character_in(mask)
                queue.append(after)
    return words.get(goal, "")


def _character_in(mask: int) -> str:
    choices = next(mask & readable for readable in _READABLE if mask & readable)
    return chr((choices & -choices).bit_length() - 1)
