"""Python and JavaScript patterns as trees. A set of characters is an integer with a bit for each."""

import re
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

_LAST = 0xFFFF
_MAX_NESTING = 40


class UnreadablePatternError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Chars:
    mask: int


@dataclass(frozen=True, slots=True)
class Either:
    branches: tuple[tuple[Part, ...], ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    body: Part
    least: int
    most: int | None
    lazy: bool


@dataclass(frozen=True, slots=True)
class Inner:
    """A part that the engine does not back into once it has matched."""

    body: Part
    kind: Literal["atomic", "ahead", "not-ahead"]


@dataclass(frozen=True, slots=True)
class Edge:
    """A test of the place: `^` and `$` for the text, `<` and `>` for a line, `b`, `B`, or `behind`."""

    kind: str
    mask: int = 0
    negated: bool = False


Part = Chars | Either | Repeat | Inner | Edge
_NOTHING = Either(((),))


def span(first: int, last: int) -> int:
    return (2 << min(last, _LAST)) - (1 << min(first, last, _LAST))


def mask_of(characters: str) -> int:
    return sum({1 << min(ord(character), _LAST) for character in characters})


ANY = span(0, _LAST)
_UPPER, _LOWER, _DIGIT = span(65, 90), span(97, 122), span(48, 57)
WORD = _UPPER | _LOWER | _DIGIT | mask_of("_")
_CLASSES = {"d": _DIGIT, "w": WORD, "s": mask_of(" \t\n\r\f\v\xa0\u2028\u2029")}
_PROPERTIES = {"L": _UPPER | _LOWER, "Lu": _UPPER, "Ll": _LOWER, "N": _DIGIT, "Nd": _DIGIT}
_CONTROLS = {"n": 10, "r": 13, "t": 9, "f": 12, "v": 11, "b": 8}
_PRIVATE_USE = 0xE000

_QUANTIFIER = re.compile(r"([*+?]|\{(\d{1,9})\}|\{(\d{0,9}),(\d{0,9})\})([?+]?)")
_GROUP = re.compile(r"\((?:\?(?:(<?[=!]|>)|P?<(\w+)>|([a-zA-Z]*)(?:-[a-z]+)?([:)])|\(\w+\)))?")
_REFERENCE = re.compile(r"\\([1-9])|\\k<(\w+)>|\(\?P=(\w+)\)")
_ESCAPE = re.compile(
    r"\\(?:(?:x(?=\w\w)|u(?=\w{4})|U(?=\w{8}))((?<=x)[\da-fA-F]{2}|(?<=u)[\da-fA-F]{4}|(?<=U)[\da-fA-F]{8})"
    r"|u\{([\da-fA-F]{1,6})\}|([0-7]{1,3})|([pPN])\{([^}]{1,80})\}|(.))",
    re.DOTALL,
)
_COMMENT = re.compile(r"(?:\(\?#[^)]*\))*")
_BLANK = re.compile(r"(?:\s|#[^\n]*|\(\?#[^)]*\))*")


def parse_pattern(source: str, flags: str, python: bool) -> Part:
    """`flags` holds the usual letters: i, m, s and x."""
    parser = _Parser(source, flags, python)
    tree = parser.either(0)
    if parser.at < len(source):
        raise UnreadablePatternError
    return tree


class _Parser:
    def __init__(self, source: str, flags: str, python: bool) -> None:
        self.at = 0
        self._source = source
        self._flags = flags
        self._python = python
        self._groups: dict[str, Part] = {}
        self._opened = 0
        self._in_lookahead = False

    def either(self, depth: int) -> Part:
        if depth > _MAX_NESTING:
            raise UnreadablePatternError
        branches: list[list[Part]] = [[]]
        while self._peek() not in ("", ")"):
            if self._peek() == "|":
                self.at += 1
                branches.append([])
            else:
                branches[-1].append(self._repeated(self._atom(depth)))
        return Either(tuple(map(tuple, branches)))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._source, self.at):
            self.at = match.end()
        return match

    def _peek(self) -> str:
        self._take(_BLANK if "x" in self._flags else _COMMENT)
        return self._source[self.at : self.at + 1]

    def _repeated(self, part: Part) -> Part:
        self._peek()
        if not (match := self._take(_QUANTIFIER)):
            return part
        sign, exact, low, high, manner = match.groups()
        least = int(sign == "+") if len(sign) == 1 else int(exact or low or 0)
        most = 1 if sign == "?" else int(exact or high) if exact or high else None
        repeat = Repeat(part, least, most, lazy=manner == "?")
        return Inner(repeat, "atomic") if manner == "+" else repeat

    def _atom(self, depth: int) -> Part:
        character, following = self._source[self.at], self._source[self.at + 1 : self.at + 2]
        if reference := self._take(_REFERENCE):
            # A reference matches some text that its group can match.
            return self._groups.get(reference.group(reference.lastindex or 0), _NOTHING)
        if group := self._take(_GROUP):
            return self._group(group, depth)
        if character == "\\" and following and following in ("bBAZz" if self._python else "bB"):
            self.at += 2
            return Edge({"A": "^", "Z": "$", "z": "$"}.get(following, following))
        if character in "*+?":
            raise UnreadablePatternError
        if character not in "^$.[":
            return Chars(self._folded(self._member()))
        self.at += 1
        if character == ".":
            return Chars(ANY if "s" in self._flags else ANY ^ mask_of("\n" if self._python else "\n\r"))
        if character == "[":
            return self._class()
        return Edge({"^": "<", "$": ">"}[character] if "m" in self._flags else character)

    def _group(self, opening: re.Match[str], depth: int) -> Part:
        look, name, flags, ending = opening.groups()
        outer_flags, outer_lookahead = self._flags, self._in_lookahead
        self._flags += flags or ""
        if ending == ")":
            return _NOTHING
        captures = opening.group() == "(" or name is not None
        self._opened += captures
        number = str(self._opened)
        self._in_lookahead |= look == "="
        body = self.either(depth + 1)
        if self._peek() != ")":
            raise UnreadablePatternError
        self.at += 1
        self._flags, self._in_lookahead = outer_flags, outer_lookahead
        if captures:
            # `(?=(a+))\1` is how JavaScript spells an atomic group.
            self._groups[number] = self._groups[name] = Inner(body, "atomic") if outer_lookahead else body
        match look, body:
            case ">", _:
                return Inner(body, "atomic")
            case "=" | "!", _:
                return Inner(body, "ahead" if look == "=" else "not-ahead")
            case "<=" | "<!", Either(((Chars(mask),),)):
                return Edge("behind", mask, negated=look == "<!")
            case "<=", Either(((*_, Chars(mask)),)):
                return Edge("behind", mask)
        return _NOTHING if look else body

    def _class(self) -> Chars:
        negated = self._source.startswith("^", self.at)
        self.at += negated
        start, mask = self.at, 0
        while not self._source.startswith("]", self.at) or (self._python and self.at == start):
            member = self._member()
            if self._source.startswith("-", self.at) and not self._source.startswith("-]", self.at):
                self.at += 1
                last = self._member()
                if member.bit_count() == last.bit_count() == 1:
                    member = span(member.bit_length() - 1, last.bit_length() - 1)
                else:
                    member |= last | mask_of("-")
            mask |= member
        self.at += 1
        return Chars(ANY ^ self._folded(mask) if negated else self._folded(mask))

    def _member(self) -> int:
        if self.at >= len(self._source):
            raise UnreadablePatternError
        if not (escape := self._take(_ESCAPE)):
            self.at += 1
            return mask_of(self._source[self.at - 1])
        short, braced, octal, kind, name, letter = escape.groups()
        if kind:
            # A property that is not known here overlaps only itself.
            mask = _PROPERTIES.get(name, 1 << _PRIVATE_USE + crc32(name.encode(errors="replace")) % 4096)
            return ANY ^ mask if kind == "P" else mask
        if not letter:
            return 1 << min(_LAST, int(octal, 8) if octal else int(short or braced, 16))
        if letter.lower() in _CLASSES:
            return _CLASSES[letter] if letter.islower() else ANY ^ _CLASSES[letter.lower()]
        return 1 << _CONTROLS[letter] if letter in _CONTROLS else mask_of(letter)

    def _folded(self, mask: int) -> int:
        return mask | (mask & _UPPER) << 32 | (mask & _LOWER) >> 32 if "i" in self._flags else mask
