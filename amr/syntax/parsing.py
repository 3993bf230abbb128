"""Text into syntax trees. The parser can crash or hang, so call it only inside a task."""

from functools import cache
from importlib import import_module

import tree_sitter
from tree_sitter import Parser, Tree

from amr.catalog.languages import Repair, languages
from amr.records.source import ByteRange
from amr.syntax.damage import lost_bytes
from amr.text import compile_pattern

MAX_PARSE_BYTES = 4 << 20
MAX_DEPTH = 2000


@cache
def grammar(language: str) -> tree_sitter.Language:
    module, _, function = (languages()[language].grammar or "").partition(":")
    return tree_sitter.Language(getattr(import_module(module), function)())


def parse(language: str, text: bytes) -> Tree:
    """Offsets and rows in the tree are those of `text`, whatever was blanked or repaired."""
    definition = languages()[language]
    if definition.embedded:
        text = _only(first_groups(definition.embedded, text), text)
    parser = Parser(grammar(language))
    tree = parser.parse(text)
    if tree.root_node.has_error and (repaired := _repair(definition.repairs, text)) != text:
        return min(parser.parse(repaired), tree, key=lambda tree: lost_bytes(tree, definition))
    return tree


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


def first_groups(pattern: str, text: bytes) -> list[ByteRange]:
    """Where group 1 matches. A branch without the group steps over text, such as a comment."""
    spans = (match.span(1) for match in compile_pattern(pattern).finditer(text))
    return [span for span in spans if span[0] >= 0]


@cache
def _filler(character: str) -> bytes:
    return bytes(byte if byte == ord("\n") else ord(character) for byte in range(256))


def _only(spans: list[ByteRange], text: bytes) -> bytes:
    code = bytearray(text.translate(_filler(" ")))
    for start, end in spans:
        code[start:end] = text[start:end]
        # Each script ends its last statement, though the next may start on the same line.
        code[end : end + 1] = b";"
    return bytes(code)


def _repair(repairs: tuple[Repair, ...], text: bytes) -> bytes:
    for repair in repairs:
        repaired = bytearray(text)
        for start, end in first_groups(repair.pattern, text):
            replacement = repair.replacement.encode()[: end - start]
            rest = text[start + len(replacement) : end].translate(_filler(repair.fill))
            repaired[start:end] = replacement + rest
        text = bytes(repaired)
    return text
