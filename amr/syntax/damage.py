"""What a grammar failed to read, and whether the file or the grammar is at fault."""

from collections.abc import Iterator

from tree_sitter import Node, Tree

from amr.catalog.languages import Language, Leniency
from amr.records.source import ByteRange, LineRange
from amr.text import compile_pattern


def unparsed_ranges(tree: Tree, language: Language) -> list[LineRange]:
    """The lines of code that the grammar could not read. A missing token loses no text, so it is not one."""
    return [
        (node.start_point.row + 1, node.end_point.row + (node.end_point.column > 0))
        for node in _errors(tree, language)
    ]


def lost_bytes(tree: Tree, language: Language) -> int:
    return sum(node.end_byte - node.start_byte for node in _errors(tree, language))


def stray_tokens(tree: Tree) -> list[ByteRange]:
    """The tokens that belong to no statement. An error can span a whole file and hold sound code."""
    strays = []
    pending = [tree.root_node]
    while pending:
        node = pending.pop()
        children = node.children
        pending += [child for child in children if child.has_error]
        if node.is_error:
            strays += [leaf.byte_range for leaf in children or [node] if not leaf.child_count]
    return sorted(strays)


def is_unbalanced(code: bytes, leniency: Leniency) -> bool:
    """Whether a bracket or quote has no partner, which no gap in a grammar can explain.

    Counts must be off both with and without comments and strings, since a pattern only approximates those.
    """
    if leniency.unless and compile_pattern(leniency.unless).search(code):
        return False
    bare = compile_pattern(leniency.not_code).sub(b" ", code)
    if b'"' in bare and code.count(b'"') % 2:
        return True
    return any(
        all(_count(opener, text) != _count(closer, text) for text in (code, bare))
        for opener, closer in leniency.pairs
    )


def _count(token: str, text: bytes) -> int:
    return text.count(token.encode()) if len(token) == 1 else len(compile_pattern(token).findall(text))


def _errors(tree: Tree, language: Language) -> Iterator[Node]:
    pending: list[tuple[Node, str]] = [(tree.root_node, "")] if tree.root_node.has_error else []
    while pending:
        node, parent = pending.pop()
        if not node.is_error:
            pending += [(child, node.type) for child in reversed(node.children) if child.has_error]
        elif node.end_byte > node.start_byte and not (parent in language.plain_text and _is_prose(node)):
            yield node


def _is_prose(error: Node) -> bool:
    return not set(error.text or b"") & set(b"{}<")
