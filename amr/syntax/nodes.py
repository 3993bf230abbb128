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


def function_name(function: Node, masked: bytes) -> str:
    """Its own name, or that of the variable or key that it is bound to."""
    name = _name_of(function)
    if name is None and (parent := function.parent):
        name = _name_of(parent)
    if name is None or name == function:
        return ""
    text = masked[name.start_byte : min(name.end_byte, name.start_byte + _MAX_NAME)]
    return text.partition(b"(")[0].lstrip(b"*& ").rstrip().decode(errors="replace")


def _name_of(node: Node) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, _NAME_FIELDS)), None)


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
        if "comment" in node.type:
            continue
        if node.type not in language.literals or node.has_error:
            return False
        pending += node.named_children
    return True
