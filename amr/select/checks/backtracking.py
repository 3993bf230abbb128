"""The `backtracking` check: how slow a pattern in Python or JavaScript source can be made."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from tree_sitter import Node

from amr.records.signals import Role, Signal
from amr.select.checks.regexes.growth import Attack, Growth, Usage, worst_case
from amr.select.checks.trees import ancestors, text_of

_OUTCOMES: dict[Growth, tuple[Role, int, str]] = {
    Growth.UNKNOWN: ("hint", 45, ""),
    Growth.QUADRATIC_SEARCH: ("hint", 52, "quadratic"),
    Growth.QUADRATIC: ("flaw", 66, "quadratic"),
    Growth.CUBIC: ("flaw", 76, "cubic or worse"),
    Growth.EXPONENTIAL: ("flaw", 86, "exponential"),
}
_UNKNOWN_PART = "\ue000"
"""Stands for a piece of the pattern that is computed."""
_SHOWN_CHARACTERS = 24
_MAX_PIECES = 200

_JOINS = ("concatenated_string", "binary_operator", "binary_expression", "parenthesized_expression")
_ESCAPE = re.compile(r"\\(?:(\n)|([\\'\"`])|(.))")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?s|(?<![\\pPN])\{(?:[A-Za-z_]\w*)?\}")
_PYTHON_FLAG = re.compile(r"\.(?:(I)(?:GNORECASE)?|(M)(?:ULTILINE)?|(S|DOTALL)|(X|VERBOSE))\b")
_PYTHON_USE = re.compile(r"\b(\w+)\.(match|fullmatch|search|sub|subn|split|findall|finditer)\b")


def backtracking(signal: Signal, _: bytes, value: Node | None) -> Signal | None:
    if value is None:
        return None
    if value.type == "regex":
        flags = text_of(value.child_by_field_name("flags"))
        source, usage = (
            text_of(value.child_by_field_name("pattern")),
            Usage(flags, searching="y" not in flags),
        )
    elif list(ancestors(value))[-1].type == "module":
        source, usage = _PLACEHOLDER.sub(_UNKNOWN_PART, _joined(value, python=True)), _python_usage(value)
    else:
        source, usage = _joined(value, python=False), Usage(text_of(value.next_named_sibling))
    attack = worst_case(source, usage)
    if attack.growth == Growth.LINEAR:
        return None
    role, risk, _growth = _OUTCOMES[attack.growth]
    # The computed piece may be what keeps the pattern from backtracking.
    if _UNKNOWN_PART in attack.prefix + attack.word:
        role = "hint"
    return replace(signal, role=role, risk=risk, constant=False, note=_describe(attack))


def _describe(attack: Attack) -> str:
    if attack.growth == Growth.UNKNOWN:
        return "The pattern is too large to analyse in full."
    # The prefix is left out: it spells the pattern's literal text, which could be a secret.
    word = ascii(attack.word[:_SHOWN_CHARACTERS].replace(_UNKNOWN_PART, "?"))
    return f"Matching takes {_OUTCOMES[attack.growth][2]} time on text that repeats {word}."


def _joined(value: Node, python: bool) -> str:
    """The text of a string expression, with regular-expression escapes left as they are."""
    pieces: list[str] = []
    pending = [value]
    while pending and len(pieces) < _MAX_PIECES:
        node = pending.pop()
        if node.type in ("string", "template_string"):
            pieces += _string_pieces(node, python)
        elif node.type in _JOINS:
            formats = text_of(node.child_by_field_name("operator")) == "%"
            pending += reversed(node.named_children[:1] if formats else node.named_children)
        elif node.type != "comment":
            pieces.append(_UNKNOWN_PART)
    return "".join(pieces)


def _string_pieces(string: Node, python: bool) -> Iterator[str]:
    prefix = text_of(string.children[0]).lower()

    def unescape(escape: re.Match[str]) -> str:
        newline, quoted, other = escape.groups()
        return "" if newline else quoted or (escape.group() if python or other in "nrtfvxu0" else other)

    for child in string.named_children:
        if child.type in ("interpolation", "template_substitution"):
            yield _UNKNOWN_PART
        elif child.type not in ("string_start", "string_end"):
            text = text_of(child) if "r" in prefix else _ESCAPE.sub(unescape, text_of(child))
            yield text.replace("{{", "{").replace("}}", "}") if "f" in prefix else text


def _python_usage(value: Node) -> Usage:
    """From the call that takes the pattern, or else from what the file does with the compiled name."""
    above = list(ancestors(value))
    call = above[1] if len(above) > 2 and above[0].type == "argument_list" else None
    if call is None:
        # Where it is used is not known, so assume the cheapest use; a block of lines is a verbose pattern.
        return Usage("x" if "\n " in text_of(value) else "", python=True, searching=False)
    others = " ".join(text_of(argument) for argument in above[0].named_children if argument != value)
    flags = "".join("imsx"[(flag.lastindex or 1) - 1] for flag in _PYTHON_FLAG.finditer(others))
    methods = {text_of(call.child_by_field_name("function")).rpartition(".")[2]}
    if methods == {"compile"}:
        name = text_of(above[2].child_by_field_name("left")).rpartition(".")[2]
        methods = _uses(above[-1]).get(name) or {"search"}
    searching = bool(methods & {"search", "sub", "subn", "split", "findall", "finditer"})
    return Usage(flags, python=True, searching=searching, whole=methods == {"fullmatch"})


@lru_cache(maxsize=1)
def _uses(root: Node) -> dict[str, set[str]]:
    uses: dict[str, set[str]] = {}
    for name, method in _PYTHON_USE.findall(text_of(root)):
        uses.setdefault(name, set()).add(method)
    return uses
