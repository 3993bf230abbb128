"""String literals and format templates, as parts to join."""

from collections.abc import Mapping, Sequence
from string import Formatter

from amr.flow.ir import ANY, Attr, Const, Container, Op, Spread, Term

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0", "\n": "", "'": "'", '"': '"', "`": "`", "/": "/"}


def unescape(text: str) -> str:
    """Enough to tell which characters a literal holds. Rarer escapes stay as written."""
    if "\\" not in text:
        return text
    pieces = []
    for piece in text.split("\\\\"):
        first, *escaped = piece.split("\\")
        pieces.append(first + "".join(_ESCAPES.get(rest[:1], "\\" + rest[:1]) + rest[1:] for rest in escaped))
    return "\\".join(pieces)


def percent_parts(template: Const, values: Term) -> list[Term] | None:
    if not isinstance(template.value, str):
        return None
    at = template.at
    first, *fields = template.value.replace("%%", "\0").split("%")
    parts: list[Term] = [Const(at, first)]
    for number, field in enumerate(fields):
        if field.startswith("("):
            name, _, field = field[1:].partition(")")
            value: Term = Attr(at, values, name)
        elif len(fields) > 1 or (isinstance(values, Container) and values.is_list):
            value = Attr(at, values, number)
        else:
            value = values
        field = field.lstrip("0123456789.-+# ")
        parts += [value if field[:1] in "srab" else Op(at, "number", [value]), Const(at, field[1:])]
    return parts


def brace_parts(
    template: Const, arguments: Sequence[Term], keywords: Mapping[str, Term]
) -> list[Term] | None:
    try:
        fields = list(Formatter().parse(str(template.value)))
    except ValueError:
        return None
    at = template.at
    spread = [value for name, value in keywords.items() if name.startswith("**")]
    parts: list[Term] = []
    automatic = 0
    for literal, field, _, _ in fields:
        parts.append(Const(at, literal))
        if field is None:
            continue
        name, *keys = field.replace("[", ".").replace("]", "").split(".")
        if not name:
            name, automatic = str(automatic), automatic + 1
        if name.isdecimal() and any(isinstance(argument, Spread) for argument in arguments):
            value: Term = Attr(at, Container(at, True, [(None, argument) for argument in arguments]), ANY)
        elif name.isdecimal() and len(name) < 4 and int(name) < len(arguments):
            value = arguments[int(name)]
        elif name in keywords or spread:
            value = keywords.get(name) or Op(at, "?", [Attr(at, mapping, name) for mapping in spread])
        else:
            return None
        for key in keys:
            value = Attr(at, value, int(key) if key.isdecimal() and len(key) < 9 else key)
        parts.append(value)
    return parts
