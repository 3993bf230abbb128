"""Where a file applies one of its patterns, and to what."""

from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node

from amr.select.checks.trees import ancestors, text_of
from amr.text import compile_pattern

_PATTERN_METHODS = "match|fullmatch|search|sub|subn|split|findall|finditer|test|exec"
_STRING_METHODS = "match|matchAll|search|replace|replaceAll|split"
_NAMED_USE = (
    rf"""\b(\w+)(?:["']\])?\.(?:{_PATTERN_METHODS})\(|\.(?:{_STRING_METHODS})\(\s*(?:\w+\.)*(\w+)\s*[,)]"""
)
_ASSIGNED_NAME = r"\b(\w+) *\+?=[^=>]"
_ASSIGNMENTS = ("assignment", "variable_declarator")
_NAMINGS = (*_ASSIGNMENTS, "assignment_expression", "pair", "field_definition", "public_field_definition")
_MAX_USES = 8


@dataclass(frozen=True, slots=True)
class Use:
    method: str
    subject: Node | None
    """The text that the pattern is run on."""


def uses_of(pattern: Node, root: Node) -> list[Use]:
    """Of an expression that gives a pattern: directly, or under the name that it is assigned to."""
    if use := _use_at(pattern, root):
        return [use]
    parent = pattern.parent
    if parent is None or parent.type not in _NAMINGS:
        return []
    name = text_of(parent.named_children[0]).strip("\"'").rpartition(".")[2].encode()
    spans = _spans_by_name(_NAMED_USE, root).get(name, [])
    nodes = (root.descendant_for_byte_range(*span) for span in spans[:_MAX_USES])
    return [use for node in nodes if node and (use := _use_at(_with_owner(node), root))]


def _with_owner(name: Node) -> Node:
    """`self.PATTERN` or `rules["PATTERN"]` for its last part."""
    parent = name.parent
    if parent and parent.type == "string":
        return parent.parent or name
    is_member = (
        parent and parent.type in ("attribute", "member_expression") and parent.end_byte == name.end_byte
    )
    return parent if parent and is_member else name


def _use_at(pattern: Node, root: Node) -> Use | None:
    above = ancestors(pattern)
    parent, call = next(above, None), next(above, None)
    callee = call and call.child_by_field_name("function")
    arguments = call and call.child_by_field_name("arguments")
    if not callee or not arguments or callee.type not in ("attribute", "member_expression"):
        return None
    owner, method = callee.named_children[0], text_of(callee.named_children[-1])
    values = [node for node in arguments.named_children if node.type != "comment"]
    if parent == arguments and root.type != "module":
        return Use(method, owner) if method in _STRING_METHODS.split("|") else None
    if method not in _PATTERN_METHODS.split("|"):
        return None
    place = (parent == arguments) + (method in ("sub", "subn"))
    return Use(method, values[place] if place < len(values) else None)


@lru_cache(maxsize=2)
def _spans_by_name(pattern: str, root: Node) -> dict[bytes, list[tuple[int, int]]]:
    uses: dict[bytes, list[tuple[int, int]]] = {}
    for match in compile_pattern(pattern).finditer(root.text or b""):
        start, end = match.span(match.lastindex)
        uses.setdefault(match[match.lastindex], []).append((root.start_byte + start, root.start_byte + end))
    return uses


def constant_named(name: Node) -> Node | None:
    """The value of a variable that the file sets once, before this use."""
    root = list(ancestors(name))[-1]
    spans = _spans_by_name(_ASSIGNED_NAME, root).get(name.text or b"", [])
    target = root.descendant_for_byte_range(*spans[0]) if len(spans) == 1 else None
    statement = target.parent if target else None
    if not statement or statement.type not in _ASSIGNMENTS or statement.end_byte > name.start_byte:
        return None
    return statement.named_children[-1]
