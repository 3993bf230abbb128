"""What a regular expression in scanned code lets through, or removes."""

import re2

from amr.text import compile_pattern

_MAX_PATTERN = 400
_CLASS_ESCAPES = {
    "w": "_",
    "d": "",
    "s": " \t\r\n",
    "n": "\n",
    "r": "\r",
    "t": "\t",
    "b": "",
    "A": "",
    "Z": "",
    "z": "",
}


def finds(pattern: str, text: str) -> bool:
    try:
        return len(pattern) <= _MAX_PATTERN and bool(compile_pattern(pattern).search(text.encode()))
    except re2.error, UnicodeError:
        return False


def is_anchored(pattern: str, at_start: bool) -> bool:
    """Whether it must span the text. `at_start`: the call itself anchors the start."""
    depth = 0
    for previous, character in zip(" " + pattern, pattern, strict=False):
        if previous != "\\":
            depth += (character in "([") - (character in ")]")
            if character == "|" and depth == 0:
                return False
    return (at_start or pattern.startswith(("^", r"\A"))) and pattern.endswith(("$", r"\Z", r"\z"))


def punctuation_in(pattern: str) -> set[str] | None:
    """The characters other than letters and digits that it can match. None if it can match nearly any."""
    found: set[str] = set()
    in_class = False
    index = 0
    pattern = pattern.replace("(?:", "(").replace("(?i)", "").replace("(?P<", "(").replace("(?<", "(")
    while index < len(pattern):
        character, following = pattern[index], pattern[index + 1 : index + 2]
        index += 1
        if character == "\\":
            if following.isalnum() and following not in _CLASS_ESCAPES:
                return None
            found.update(_CLASS_ESCAPES.get(following, following))
            index += 1
        elif in_class and following == "-" and pattern[index + 1 : index + 2] not in ("]", "", "\\"):
            found.update(map(chr, range(ord(character), min(127, ord(pattern[index + 1])) + 1)))
            index += 2
        elif in_class:
            in_class = character != "]"
            found.update(character * in_class)
        elif character == "." or character + following == "[^":
            return None
        elif character == "[":
            in_class = True
        elif character == "{":
            index = pattern.find("}", index) + 1 or index
        elif character not in "^$()|*+?>":
            found.add(character)
    return {character for character in found if not character.isalnum()}
