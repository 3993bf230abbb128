"""The worst growth of a pattern's matching time, shown by running it on crafted text."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from amr.select.checks.regexes.ambiguity import Pump, pumps
from amr.select.checks.regexes.machine import Allowance, OutOfStepsError, Program, count_steps
from amr.select.checks.regexes.syntax import ANY, Edge, Either, UnreadablePatternError, parse_pattern

MAX_STEPS = 120_000
"""For all the work on one pattern."""
_MAX_PATTERN = 5000
_STEPS_A_RUN = 12_000
_FEW_COPIES = (2, 4, 6, 8)
_MANY_COPIES = (11, 13, 15, 17)
"""More than any counted repeat is unrolled to, since those grow only at first."""
_ANCHORED_BRANCH = re.compile(r"(?:^|\|)\^")
_UNBOUNDED = re.compile(r"[*+]|,\d{4,}\}|,\}")


class Growth(IntEnum):
    LINEAR = 0
    UNKNOWN = 1
    """The analysis ran out of steps."""
    QUADRATIC_SEARCH = 2
    """Each attempt is linear, but the search makes one at each offset."""
    QUADRATIC = 3
    CUBIC = 4
    """Or a higher power."""
    EXPONENTIAL = 5


@dataclass(frozen=True, slots=True)
class Usage:
    flags: str = ""
    python: bool = False
    searching: bool = True
    """The pattern is tried at each offset, not only at the start."""
    whole: bool = False
    """It must match to the end of the text."""


@dataclass(frozen=True, slots=True)
class Attack:
    """The slow text is the prefix, many copies of the word, then the suffix."""

    growth: Growth
    prefix: str = ""
    word: str = ""
    suffix: str = ""


@lru_cache(maxsize=2048)
def worst_case(source: str, usage: Usage) -> Attack:
    attacks = [_worst_case(source, usage, past_start=False)]
    if "g" in usage.flags and _ANCHORED_BRANCH.search(source):
        # A search for every match goes on past the start, where a branch with `^` no longer ends it.
        attacks.append(_worst_case(source, usage, past_start=True))
    return max(attacks, key=lambda attack: attack.growth)


def _worst_case(source: str, usage: Usage, past_start: bool) -> Attack:
    worst = Attack(Growth.LINEAR)
    if not _UNBOUNDED.search(source):
        return worst
    allowance = Allowance(MAX_STEPS if len(source) <= _MAX_PATTERN else -1)
    try:
        allowance.spend(len(source))
        tree = parse_pattern(source, usage.flags, usage.python)
        if past_start and isinstance(tree, Either):
            tree = Either(tuple(b for b in tree.branches if b[:1] != (Edge("^"),)) or tree.branches)
        program = Program(Either(((tree, Edge("$")),)) if usage.whole else tree)
        tried = set()
        for pump in pumps(program, usage.searching, allowance):
            if pump not in tried:
                tried.add(pump)
                attack = _attack(program, pump, usage.searching, allowance)
                worst = max(worst, attack, key=lambda attack: attack.growth)
            if worst.growth >= (Growth.EXPONENTIAL if pump.nested else Growth.CUBIC):
                break
    except UnreadablePatternError:
        pass
    except OutOfStepsError, RecursionError:
        return max(worst, Attack(Growth.UNKNOWN), key=lambda attack: attack.growth)
    return worst


def _attack(program: Program, pump: Pump, searching: bool, allowance: Allowance) -> Attack:
    def steps(prefix: str, copies: int, suffix: str) -> int:
        count = count_steps(program, prefix + pump.word * copies + suffix, searching, _STEPS_A_RUN)
        allowance.spend(count)
        return count

    # A stray first character keeps a branch that starts with `^` from matching at once.
    ends = [("\0" if pump.restarts else pump.prefix, suffix) for suffix in _suffixes(program)]
    for prefix, suffix in dict.fromkeys([*ends, (pump.prefix, "")]):
        counts: list[int] = []
        for copies in _MANY_COPIES:
            counts.append(steps(prefix, copies, suffix))
            if counts[-1] > _STEPS_A_RUN or (len(counts) == 3 and _degree(counts) < 2):
                break
        if counts[-1] > _STEPS_A_RUN:
            if pump.nested and counts[0] > _STEPS_A_RUN // 4:
                return Attack(Growth.EXPONENTIAL, prefix, pump.word, suffix)
            counts = [steps(prefix, copies, suffix) for copies in _FEW_COPIES]
        degree = 3 if counts[-1] > _STEPS_A_RUN else _degree(counts)
        if degree > 1:
            quadratic = Growth.QUADRATIC_SEARCH if pump.restarts else Growth.QUADRATIC
            return Attack(Growth.CUBIC if degree > 2 else quadratic, prefix, pump.word, suffix)
    return Attack(Growth.LINEAR)


def _suffixes(program: Program) -> list[str]:
    """Endings that may make the match fail, which is what sends the engine back."""
    masks = {ANY ^ step.mask for step in program.code if step.op == "char"}
    refused = sorted({chr(mask.bit_length() - 1) for mask in masks if 0 < mask.bit_count() < 8})
    return ["\0", "", "".join(refused).strip("\r\n") + "\0", "a", "\n\0\n"]


def _degree(counts: list[int]) -> int:
    """Of the polynomial through evenly spaced counts: how often their differences stay positive."""
    degree = 0
    while (counts := [after - before for before, after in pairwise(counts)]) and min(counts) > 0:
        degree += 1
    return degree
