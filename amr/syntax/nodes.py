"""Questions about a place in a syntax tree."""

from collections.abc import Iterator

from tree_sitter import Node

from amr.catalog.languages import Language

_NAME_FIELDS = ("name", "declarator", "key", "left")
_MAX_NAME = 80


def path_to(root: Node, start: int, end: int) -> Iterator[Node]:
    """From the root down to the smallest node that holds a range. `Node.parent` restarts at each step."""
    target = root.descendant_for_byte_range(start, end)
    node: Node | None = root
    while node is not None and target is not None:
        yield node
        if node == target:
            return
        node = node.child_with_descendant(target)


def enclosing_function(root: Node, start: int, end: int, language: Language) -> Node | None:
    functions = [node for node in path_to(root, start, end) if node.type in language.functions]
    return functions[-1] if functions else None


def function_name(function: Node) -> str:
    """Its own name, or that of the variable or key that it is bound to."""
    for owner in (function, function.parent):
        for field in _NAME_FIELDS:
            name = owner.child_by_field_name(field) if owner else None
            if name is not None and name != function:
                return (name.text or b"").partition(b"(")[0].decode(errors="replace")[:_MAX_NAME]
    return ""


def is_in_comment(root: Node, offset: int) -> bool:
    """A docstring counts: like a comment, it is text that does nothing."""
    path = list(path_to(root, offset, offset + 1))[-3:]
    if any("comment" in node.type for node in path):
        return True
    types = [node.type for node in path]
    return types == ["expression_statement", "string", "string_content"] and path[0].child_count == 1


def is_constant(node: Node, language: Language) -> bool:
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type not in language.literals and "comment" not in node.type:
            return False
        pending += node.named_children
    return True
