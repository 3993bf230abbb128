"""Turning a selector's match into a signal."""

from functools import cached_property

from tree_sitter import Node

from amr.catalog.languages import Language
from amr.catalog.packs import Selector
from amr.records.signals import Signal
from amr.records.source import ByteRange
from amr.syntax.lines import LineIndex
from amr.syntax.nodes import enclosing_function, function_name, is_constant
from amr.syntax.outline import Function, Outline

MAX_EVIDENCE_BYTES = 240


class Locator:
    """Makes the signals of one file, from its masked text and its tree if it has one."""

    def __init__(self, path: str, masked: bytes, language: Language, root: Node | None) -> None:
        self._path = path
        self._masked = masked
        self._language = language
        self._root = root
        self._functions: dict[Node, Function] = {}

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self._masked)

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._masked, self._language, self.lines)

    def function_at(self, span: ByteRange) -> Function | None:
        if self._root and (node := enclosing_function(self._root, *span, self._language)):
            if node not in self._functions:
                name = function_name(node, self._masked)
                self._functions[node] = Function(name, self.lines.lines_of(*node.byte_range))
            return self._functions[node]
        if self._root and not self._root.has_error:
            return None
        return self._outline.function_at(self.lines.line_at(span[0]))

    def signal(self, selector: Selector, span: ByteRange, value: Node | None = None) -> Signal:
        assert selector.role != "mask"
        line, end_line = self.lines.lines_of(*span)
        function = self.function_at(span)
        evidence = self._masked[span[0] : min(span[1], span[0] + MAX_EVIDENCE_BYTES)]
        return Signal(
            file=self._path,
            line=line,
            end_line=end_line,
            byte_range=span,
            selector_id=selector.id,
            evidence=evidence.decode(errors="ignore").strip(),
            role=selector.role,
            weakness=selector.weakness,
            risk=selector.risk,
            scope=(function.lines[0], max(function.lines[1], end_line)) if function else (line, end_line),
            scope_name=function.name if function else "",
            value_range=value.byte_range if value else None,
            constant=value is not None and is_constant(value, self._language),
        )
