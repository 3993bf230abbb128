"""A model of a backtracking engine that counts its steps."""

from dataclasses import dataclass
from typing import Literal

from amr.select.checks.regexes.syntax import WORD, Chars, Edge, Either, Inner, Part, Repeat

_MAX_INSTRUCTIONS = 3000
_MAX_REQUIRED_COPIES = 6
_MAX_OPTIONAL_COPIES = 4
_AS_GOOD_AS_UNBOUNDED = 2000


class OutOfStepsError(Exception):
    pass


@dataclass(slots=True)
class Allowance:
    steps: int

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfStepsError


@dataclass(slots=True)
class Instruction:
    op: Literal["char", "fork", "enter", "again", "edge", "atomic", "ahead", "not-ahead", "match"]
    next: int
    other: int = 0
    """A fork's second choice, or where matching goes on after an inner part."""
    mask: int = 0
    """A `char`'s characters, or the bit that `enter` and `again` know their loop by."""
    edge: Edge | None = None


class Program:
    def __init__(self, tree: Part) -> None:
        self.code: list[Instruction] = []
        self._allowance = Allowance(4 * _MAX_INSTRUCTIONS)
        self.start = self._compile(tree, self._emit(Instruction("match", -1)))

    def _emit(self, instruction: Instruction) -> int:
        if len(self.code) >= _MAX_INSTRUCTIONS:
            raise OutOfStepsError
        self.code.append(instruction)
        return len(self.code) - 1

    def _compile(self, part: Part, then: int) -> int:
        """The address of code that matches the part and goes on at `then`."""
        self._allowance.spend()
        match part:
            case Chars(mask):
                return self._emit(Instruction("char", then, mask=mask))
            case Edge():
                return self._emit(Instruction("edge", then, edge=part))
            case Inner(body, kind):
                end = self._emit(Instruction("match", then if kind == "atomic" else -1))
                return self._emit(Instruction(kind, self._compile(body, end), then))
            case Repeat():
                return self._repeat(part, then)
            case Either(branches):
                entry = -1
                for branch in reversed(branches):
                    start = then
                    for item in reversed(branch):
                        start = self._compile(item, start)
                    entry = start if entry < 0 else self._emit(Instruction("fork", start, entry))
                return entry

    def _repeat(self, repeat: Repeat, then: int) -> int:
        def choice(body: int) -> Instruction:
            return Instruction("fork", then, body) if repeat.lazy else Instruction("fork", body, then)

        entry = then
        if repeat.most is None or repeat.most >= _AS_GOOD_AS_UNBOUNDED:
            entry = self._emit(choice(then))
            body = self._compile(repeat.body, self._emit(Instruction("again", entry, mask=1 << entry)))
            self.code[entry] = choice(self._emit(Instruction("enter", body, mask=1 << entry)))
        else:
            for _ in range(min(repeat.most - repeat.least, _MAX_OPTIONAL_COPIES)):
                entry = self._emit(choice(self._compile(repeat.body, entry)))
        for _ in range(min(repeat.least, _MAX_REQUIRED_COPIES)):
            entry = self._compile(repeat.body, entry)
        return entry


def count_steps(program: Program, text: str, searching: bool, limit: int) -> int:
    """The steps taken to find the first match or to fail; more than `limit` if it gave up."""
    run = _Run(program, text, limit)
    for offset in range(len(text) + 1 if searching else 1):
        if run.match(program.start, offset) is not None or run.steps > limit:
            break
    return run.steps


class _Run:
    def __init__(self, program: Program, text: str, limit: int) -> None:
        self.steps = 0
        self._code = program.code
        self._bits = [1 << ord(character) for character in text]
        self._limit = limit

    def match(self, address: int, at: int) -> int | None:
        code, bits = self._code, self._bits
        # `entered` holds the loops whose current turn has read nothing; such a turn may not repeat.
        pending = [(address, at, 0)]
        while pending:
            address, at, entered = pending.pop()
            while self.steps <= self._limit:
                self.steps += 1
                step = code[address]
                address, op = step.next, step.op
                if op == "char":
                    if at == len(bits) or not step.mask & bits[at]:
                        break
                    at, entered = at + 1, 0
                elif op == "fork":
                    pending.append((step.other, at, entered))
                elif op == "enter":
                    entered |= step.mask
                elif op == "again":
                    if entered & step.mask:
                        break
                elif op == "match":
                    return at
                elif step.edge:
                    if not self._holds(step.edge, at):
                        break
                else:
                    end = self.match(address, at)
                    if (end is None) != (op == "not-ahead"):
                        break
                    if op == "atomic" and end is not None and end > at:
                        at, entered = end, 0
                    address = step.other
        return None

    def _holds(self, edge: Edge, at: int) -> bool:
        before = self._bits[at - 1] if at else 0
        after = self._bits[at] if at < len(self._bits) else 0
        if edge.kind == "behind":
            return bool(before & edge.mask) != edge.negated
        if edge.kind in "bB":
            return (bool(before & WORD) != bool(after & WORD)) == (edge.kind == "b")
        side = before if edge.kind in "^<" else after
        return not side or (edge.kind in "<>" and side == 1 << ord("\n"))
