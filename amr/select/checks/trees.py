"""Reading syntax nodes, for the checks."""

from collections.abc import Iterator

from tree_sitter import Node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def ancestors(node: Node) -> Iterator[Node]:
    """From the parent up to the root."""
    while parent := node.parent:
        yield parent
        node = parent
