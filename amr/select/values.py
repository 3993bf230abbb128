"""What one function's text tells of a value, in a language that has no flow analysis."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any

from tree_sitter import Node

from amr.catalog.languages import Language
from amr.records.signals import Signal
from amr.records.source import ByteRange
from amr.syntax.calls import Value
from amr.syntax.nodes import is_constant, path_to
from amr.text import compile_pattern

_BUILT_RISK = 18
_REQUEST_RISK = 18
_MAX_RISK = 97
_LOOK_BACK_BYTES = 3000
_MAX_VALUE_BYTES = 2000

_NAME = re.compile(rb"[$@]?[A-Za-z_]\w*")
_STRING = re.compile(rb""""(?:[^"\\]|\\.)*"|'[^']*'""")
_ASSIGNMENT = re.compile(
    rb"(?<![\w$@])([$@]?\w++)(?:, \w++|: [\w<>&?]++)? *+(?:[:+.]?=(?![=>])|<<|\.[aA]ppend\()"
    rb"(.*+(?:\n\s*+[+.\"].*+)*+)"
)
_LITERAL = re.compile(
    rb"""(?:\w+: )?(?:\d+|:\w+|[\[\s,]*+(?:(?:"(?:[^"\\$#]|\\[^(])*+"|'[^'\\$]*+')[\s,\]]*+)++)"""
)
_CARRIERS = {"interpolation", "interpolated_string_expression", "string_interpolation"}
_KEEPS_ITS_ARGUMENTS = re.compile(rb"(?i)(?:\A|\W)(?:sprintf|format|join|combine|concat|trim|urldecode)\s*\Z")
_PRESENCE_TEST = re.compile(rb"\b(?:isset|empty)\s*\([^()]*\)")
_CONDITION = re.compile(rb"\b(?:if|elsif|elseif|unless|switch|case|when)\b.*")


class ValueReader:
    def __init__(self, text: bytes, language: Language, root: Node | None) -> None:
        self._text = text
        self._language = language
        self._root = root

    def weigh(self, signal: Signal, value: Value, scope: ByteRange, only_built: bool) -> Signal | None:
        """The signal with what is known of its value. None if it had to be a built string and is not."""
        start, end = value.span
        code = self._text[start : min(end, start + _MAX_VALUE_BYTES)]
        if self._is_constant(value, code, scope):
            return None if only_built else replace(signal, value_range=value.span, constant=True)
        before = self._text[max(scope[0], start - _LOOK_BACK_BYTES) : start]
        origins = code + b"\n" + _assigned_to(code, before)
        built = _search(self._language.built_string, origins) is not None
        if only_built and not built:
            return None
        requested = _search(self._language.request_data, origins) is not None
        risk = signal.risk + _BUILT_RISK * (built and not only_built) + _REQUEST_RISK * requested
        signal = replace(signal, value_range=value.span, risk=max(signal.risk, min(risk, _MAX_RISK)))
        if signal.role == "sink" and requested and self._is_raw_request(value, code, before):
            return replace(signal, role="flaw", note="Data from the request goes straight into this call.")
        return signal

    def _is_constant(self, value: Value, code: bytes, scope: ByteRange) -> bool:
        if value.node is None:
            return bool(_LITERAL.fullmatch(code))
        if is_constant(value.node, self._language):
            return True
        declarations = self._declarations.get(code, ())
        if len(declarations) == 1 and declarations[0][1]:
            return self._is_literal_at(declarations[0][0])
        local = [offset for offset, _ in declarations if scope[0] <= offset < value.span[0]]
        if len(local) != 1 or scope[1] - scope[0] > _LOOK_BACK_BYTES * 4:
            return False
        # With no mention but its declaration and this use, nothing can have changed it.
        names = _NAME.findall(self._text, *scope)
        return names.count(code) == 2 and self._is_literal_at(local[0])

    @cached_property
    def _declarations(self) -> dict[bytes, list[tuple[int, bool]]]:
        """For each name, where its values start and whether it is a constant."""
        found: dict[bytes, list[tuple[int, bool]]] = {}
        if self._language.declaration:
            for match in compile_pattern(self._language.declaration).finditer(self._text):
                groups = match.groupdict()
                found.setdefault(groups[b"name"], []).append((match.end(), bool(groups.get(b"fixed"))))
        return found

    def _is_literal_at(self, offset: int) -> bool:
        path = path_to(self._root, offset, offset + 1) if self._root else ()
        widest = next((node for node in path if node.start_byte == offset), None)
        return widest is not None and is_constant(widest, self._language)

    def _is_raw_request(self, value: Value, code: bytes, before: bytes) -> bool:
        """Whether request data is in the value with no call, cast or earlier test that could tame it."""
        if value.node is None or not self._language.request_data:
            return False
        tested = b"\n".join(_CONDITION.findall(_PRESENCE_TEST.sub(b"", before)))
        for match in compile_pattern(self._language.request_data).finditer(code):
            span = value.span[0] + match.start(), value.span[0] + match.end()
            *around, read = path_to(value.node, *span)
            if read.byte_range == span and match.group() not in tested:
                wrappers = [node for node in around if node.byte_range != span]
                if all(self._passes_on(node, span) for node in wrappers):
                    return True
        return False

    def _passes_on(self, node: Node, span: ByteRange) -> bool:
        language = self._language
        if node.type in language.literals or node.type in language.arguments or node.type in _CARRIERS:
            return True
        arguments = node.children[-1]
        if arguments.type not in language.arguments or arguments.start_byte > span[0]:
            return False
        return bool(_KEEPS_ITS_ARGUMENTS.search(self._text[node.start_byte : arguments.start_byte]))


def _assigned_to(code: bytes, before: bytes) -> bytes:
    """The assignments in `before` that feed a name in `code`, followed backwards."""
    names = set(_NAME.findall(code if b"$" in code or b"{" in code else _STRING.sub(b"", code)))
    origins = []
    for match in reversed(list(_ASSIGNMENT.finditer(before))):
        if match[1] in names:
            origins.append(match[0])
            names.update(_NAME.findall(_STRING.sub(b"", match[2])))
    return b"\n".join(origins)


def _search(pattern: str | None, text: bytes) -> Any:
    return compile_pattern(pattern).search(text) if pattern else None
