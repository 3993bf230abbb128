"""A call's arguments: from the tree where it has them, and by matching brackets where it has not."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from amr.catalog.languages import Language
from amr.records.source import ByteRange
from amr.syntax.nodes import path_to

_MAX_CALL_BYTES = 4000
_TOKEN = re.compile(rb"""("(?:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\.)*')|[()\[\]{},\n]""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Value:
    span: ByteRange
    node: Node | None = None


@dataclass(frozen=True, slots=True)
class Call:
    end: int
    arguments: list[Value]


def call_pattern(callee: str, language: Language) -> str:
    """Matches the callee and the first byte of its arguments."""
    bare = r"""|[ \t]+[\w"'`@:%~<\[]""" if language.bare_calls else ""
    return rf"(?:{callee})(?:(?:(?:::)?<[^()\n]*>)?[ \t]*\({bare})"


def call_at(text: bytes, offset: int, root: Node | None, language: Language) -> Call | None:
    """The call whose arguments start at `offset`. None in a comment, a string or a declaration."""
    if root is None:
        return _by_brackets(text, offset)
    path = list(path_to(root, offset, offset + 1))
    for node in reversed(path):
        if node.start_byte != offset:
            break
        if node.type in language.arguments:
            children = (child for child in node.named_children if "comment" not in child.type)
            return Call(node.end_byte, [Value(child.byte_range, child) for child in children])
    if not path or "comment" in path[-1].type or "string" in path[-1].type:
        return None
    unread = any(node.type in language.macros or node.has_error for node in path[-3:])
    return _by_brackets(text, offset) if unread else None


def _by_brackets(text: bytes, offset: int) -> Call:
    bracketed = text[offset : offset + 1] == b"("
    starts = [offset + bracketed]
    end = min(len(text), offset + _MAX_CALL_BYTES)
    depth = 0
    for token in _TOKEN.finditer(text, starts[0], end):
        mark = token.group()
        if mark in b"([{":
            depth += 1
        elif depth and mark in b")]}":
            depth -= 1
        elif mark == b"," and not depth:
            starts.append(token.end())
        elif mark in b")]}" or (mark == b"\n" and not depth and not bracketed and token.start() > starts[-1]):
            end = token.start()
            break
    spans = (_trimmed(text, *span) for span in zip(starts, [*(s - 1 for s in starts[1:]), end], strict=True))
    return Call(min(len(text), end + bracketed), [Value(span) for span in spans if span[0] < span[1]])


def _trimmed(text: bytes, start: int, end: int) -> ByteRange:
    code = text[start:end]
    return end - len(code.lstrip()), start + len(code.rstrip())
