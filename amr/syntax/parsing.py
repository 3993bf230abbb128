"""Text into syntax trees. The parser can crash or hang, so call it only inside a task."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

import tree_sitter
from tree_sitter import Node, Parser, Tree

from amr.catalog.languages import Language, Repair, languages
from amr.records.source import LineRange
from amr.text import compile_pattern

MAX_PARSE_BYTES = 4 << 20
MAX_DEPTH = 2000

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


@cache
def grammar(language: str) -> tree_sitter.Language:
    module, _, function = (languages()[language].grammar or "").partition(":")
    return tree_sitter.Language(getattr(import_module(module), function)())


def parse(language: str, text: bytes) -> Tree:
    """Offsets and rows in the tree are those of `text`, whatever was blanked or repaired."""
    definition = languages()[language]
    if definition.embedded:
        text = _only_embedded(definition.embedded, text)
    parser = Parser(grammar(language))
    tree = parser.parse(text)
    if tree.root_node.has_error and (repaired := _repair(definition.repairs, text)) != text:
        return min(tree, parser.parse(repaired), key=lambda tree: _lost_lines(tree, definition))
    return tree


def unparsed_ranges(tree: Tree, language: Language) -> list[LineRange]:
    """The lines of code that the grammar could not read. A missing token loses no text, so it is not one."""
    return [
        (node.start_point.row + 1, node.end_point.row + (node.end_point.column > 0))
        for node, parent in _errors(tree.root_node)
        if node.end_byte > node.start_byte and not _is_plain_text(node, parent, language)
    ]


def is_too_deep(tree: Tree) -> bool:
    """Queries silently miss nodes in very deep trees. Only a large subtree can be deep, so few are seen."""
    pending = [(tree.root_node, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            return True
        pending += [
            (child, depth + 1) for child in node.children if child.descendant_count + depth > MAX_DEPTH
        ]
    return False


def _errors(root: Node) -> Iterator[tuple[Node, Node | None]]:
    pending: list[tuple[Node, Node | None]] = [(root, None)] if root.has_error else []
    while pending:
        node, parent = pending.pop()
        if node.is_error:
            yield node, parent
        else:
            pending += [(child, node) for child in reversed(node.children) if child.has_error]


def _is_plain_text(error: Node, parent: Node | None, language: Language) -> bool:
    if parent is None or parent.type not in language.plain_text:
        return False
    return not set(error.text or b"") & set(b"{}<")


def _lost_lines(tree: Tree, language: Language) -> int:
    return sum(last - first + 1 for first, last in unparsed_ranges(tree, language))


def _only_embedded(pattern: str, text: bytes) -> bytes:
    code = bytearray(text.translate(_SPACES))
    for match in compile_pattern(pattern).finditer(text):
        start, end = match.span(1)
        if start >= 0:
            code[start:end] = text[start:end]
    return bytes(code)


def _repair(repairs: tuple[Repair, ...], text: bytes) -> bytes:
    repaired = bytearray(text)
    for repair in repairs:
        for match in compile_pattern(repair.pattern).finditer(text):
            start, end = match.span(1)
            replacement = repair.replacement.encode()[: end - start]
            repaired[start:end] = replacement + text[start + len(replacement) : end].translate(_SPACES)
    return bytes(repaired)
