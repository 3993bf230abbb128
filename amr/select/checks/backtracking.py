"""The `backtracking` check: how slow a pattern in Python or JavaScript source can be made."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from amr.records.signals import Signal
from amr.select.checks.regexes.growth import Attack, Growth, Usage, worst_case
from amr.select.checks.regexes.uses import constant_named, uses_of
from amr.select.checks.trees import ancestors, text_of

_OUTCOMES: dict[Growth, tuple[int, str]] = {
    Growth.UNKNOWN: (36, ""),
    Growth.QUADRATIC_SEARCH: (46, "quadratic"),
    Growth.QUADRATIC: (66, "quadratic"),
    Growth.CUBIC: (76, "cubic or worse"),
    Growth.EXPONENTIAL: (86, "exponential"),
}
_UNKNOWN_PART = "\ue000"
"""Stands for a piece of the pattern that is computed."""
_SHOWN_CHARACTERS = 24
_MAX_NODES = 400

_JOINS = ("concatenated_string", "binary_operator", "binary_expression", "parenthesized_expression")
_ESCAPE = re.compile(r"\\(?:(\n)|([\\'\"`])|(.))")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?s|(?<![\\pPN])\{(?:[A-Za-z_]\w*)?\}")
_PYTHON_FLAG = re.compile(r"\.(?:(I)(?:GNORECASE)?|(M)(?:ULTILINE)?|(S|DOTALL)|(X|VERBOSE))\b")


def backtracking(signal: Signal, _: bytes, value: Node | None) -> Signal | None:
    if value is None:
        return None
    root = list(ancestors(value))[-1]
    call = _call_taking(value)
    uses = uses_of(value, root) or (uses_of(call, root) if call else [])
    if value.type == "regex":
        flags = text_of(value.child_by_field_name("flags"))
        source, usage = (
            text_of(value.child_by_field_name("pattern")),
            Usage(flags, searching="y" not in flags),
        )
    elif root.type == "module":
        source = _PLACEHOLDER.sub(_UNKNOWN_PART, _joined(value, python=True))
        usage = _python_usage(value, call, {use.method for use in uses})
    else:
        source, usage = _joined(value, python=False), Usage(text_of(value.next_named_sibling))
    attack = worst_case(source, usage)
    if attack.growth == Growth.LINEAR:
        return None
    signal = replace(signal, risk=_OUTCOMES[attack.growth][0], constant=False, note=_describe(attack))
    # The computed piece may be what keeps the pattern from backtracking.
    if attack.growth == Growth.UNKNOWN or _UNKNOWN_PART in attack.prefix + attack.word:
        return replace(signal, role="hint")
    if not _is_mild(attack):
        return replace(signal, role="flaw")
    subject = next((use.subject for use in uses if use.subject), None)
    return (
        replace(signal, role="sink", value_range=subject.byte_range)
        if subject
        else replace(signal, role="hint")
    )


def _is_mild(attack: Attack) -> bool:
    """Common in harmless code, so it is a finding only where untrusted text is traced to it."""
    needs_line_break = "\n" in attack.suffix
    return attack.growth == Growth.QUADRATIC_SEARCH or (
        attack.growth == Growth.QUADRATIC and needs_line_break
    )


def _call_taking(value: Node) -> Node | None:
    parent = value.parent
    return parent.parent if parent and parent.type in ("argument_list", "arguments") else None


def _describe(attack: Attack) -> str:
    if attack.growth == Growth.UNKNOWN:
        return "The pattern is too large to analyse in full."
    # The prefix is left out: it spells the pattern's literal text, which could be a secret.
    word = ascii(attack.word[:_SHOWN_CHARACTERS].replace(_UNKNOWN_PART, "?"))
    return f"Matching takes {_OUTCOMES[attack.growth][1]} time on text that repeats {word}."


def _joined(value: Node, python: bool) -> str:
    """The text of a string expression, with regular-expression escapes left as they are."""
    pieces: list[str] = []
    pending = [value]
    for _ in range(_MAX_NODES):
        if not pending:
            break
        node = pending.pop()
        if node.type in ("string", "template_string"):
            pieces += _string_pieces(node, python)
        elif node.type in _JOINS:
            formats = text_of(node.child_by_field_name("operator")) == "%"
            pending += reversed(node.named_children[:1] if formats else node.named_children)
        elif node.type == "identifier" and (constant := constant_named(node)):
            pending.append(constant)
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


def _python_usage(value: Node, call: Node | None, methods: set[str]) -> Usage:
    arguments = call and call.child_by_field_name("arguments")
    if arguments:
        others = " ".join(text_of(argument) for argument in arguments.named_children if argument != value)
        flags = "".join("imsx"[(flag.lastindex or 1) - 1] for flag in _PYTHON_FLAG.finditer(others))
    else:
        # A block of lines is a verbose pattern.
        flags = "x" if "\n " in text_of(value) else ""
    # A bare string that is never seen in use gets the cheapest use.
    searching = bool(methods - {"match", "fullmatch"}) if methods else call is not None
    return Usage(flags, python=True, searching=searching, whole=methods == {"fullmatch"})
