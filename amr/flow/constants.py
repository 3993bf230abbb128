"""Folding operators over constants. Whatever is not sure to be the same in the language is not folded."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

_MAX_TEXT = 2000
_MAX_NUMBER = 1 << 53
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "times": operator.mul,
    "over": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
_ORDER: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_TEXT_METHODS = {
    "lower": "lower", "upper": "upper", "strip": "strip", "startswith": "startswith", "endswith": "endswith",
    "toLowerCase": "lower", "toUpperCase": "upper", "trim": "strip",
    "startsWith": "startswith", "endsWith": "endswith", "includes": "__contains__",
}  # fmt: skip


class NotConstantError(Exception):
    pass


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _MAX_NUMBER


def fold(name: str, values: Sequence[Any]) -> Any:
    first, last = values[0], values[-1]
    numbers, texts = all(map(_is_number, values)), all(isinstance(value, str) for value in values)
    if name == "not":
        return not first
    if name == "+" and (numbers or (texts and sum(map(len, values)) <= _MAX_TEXT)):
        return sum(values) if numbers else "".join(values)
    if name in _ARITHMETIC and numbers and (last or name in "-*"):
        return _ARITHMETIC[name](first, last)
    if name in _ORDER and (numbers or texts):
        return _ORDER[name](first, last)
    if name in ("==", "~=") and (numbers or texts or (type(first) is type(last) is bool)):
        return first == last
    if name == "is" and (first is None or last is None or type(first) is type(last) is bool):
        return first is last
    if name == "in" and texts:
        return first in last
    if name == "slice" and isinstance(first, str):
        bounds = values[1:]
        if all(bound is None or type(bound) is int for bound in bounds) and bounds[2:] != [0]:
            return first[slice(*bounds)]
    if name in _TEXT_METHODS and texts and len(values) == 1 + name.lower().endswith(("with", "includes")):
        return getattr(first, _TEXT_METHODS[name])(*values[1:])
    if name == "len" and texts and len(values) == 1:
        return len(first)
    raise NotConstantError
