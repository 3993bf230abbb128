"""Functions found without a grammar: a pattern gives the first line, and indentation the last."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from amr.catalog.languages import Language
from amr.records.source import ByteRange, LineRange
from amr.syntax.lines import LineIndex
from amr.text import compile_pattern

_MAX_NAME = 80
# Lines that sit at the function's own indentation without ending it.
_GOES_ON = re.compile(rb"[)\]{#]|\}\).*(?:\{|=>)$|\w+:$|(?:where|when|rescue|catch|after|else|ensure)\b")
_CLOSES = re.compile(rb"\}|end\b")


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    lines: LineRange


def function_names(text: bytes, language: Language) -> list[ByteRange]:
    if not language.function_start:
        return []
    matches = compile_pattern(language.function_start).finditer(text)
    return [match.span(match.lastindex) for match in matches if match.lastindex]


class Outline:
    def __init__(self, text: bytes, language: Language, lines: LineIndex) -> None:
        names = {
            lines.line_at(start): text[start:end].decode(errors="replace")[:_MAX_NAME]
            for start, end in function_names(text, language)
        }
        self._starts: list[int] = []
        self._owners: list[Function | None] = []
        ends = _last_lines(text.split(b"\n"), names) if names else {}
        around: list[Function] = []
        for first in [*names, lines.line_at(len(text)) + 2]:
            while around and around[-1].lines[1] < first:
                self._starts.append(around.pop().lines[1] + 1)
                self._owners.append(around[-1] if around else None)
            if first in names:
                around.append(Function(names[first], (first, ends[first])))
                self._starts.append(first)
                self._owners.append(around[-1])

    def function_at(self, line: int) -> Function | None:
        index = bisect_right(self._starts, line)
        return self._owners[index - 1] if index else None


def _last_lines(lines: list[bytes], firsts: dict[int, str]) -> dict[int, int]:
    ends: dict[int, int] = {}
    unclosed: list[tuple[int, int]] = []
    previous = 0
    for number, line in enumerate(lines, 1):
        code = line.lstrip()
        if not code:
            continue
        indent = len(line) - len(code)
        while unclosed and indent <= unclosed[-1][1] and (number in firsts or not _GOES_ON.match(code)):
            first, own_indent = unclosed.pop()
            closes = indent == own_indent and number not in firsts and _CLOSES.match(code)
            previous = ends[first] = number if closes else previous
        if number in firsts:
            unclosed.append((number, indent))
        previous = number
    return ends | {first: previous for first, _ in unclosed}
