"""Lines of code as highlighted, escaped HTML."""

from collections.abc import Iterator
from functools import lru_cache
from posixpath import basename, splitext

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.lexers.special import TextLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType
from pygments.util import ClassNotFound

from amr.records.findings import Finding
from amr.report.escaping import visible_code

Position = tuple[int, int]
"""A line's index and an offset in it."""

_CLASSES = (
    (Comment, "c"),
    (String, "s"),
    (Number, "n"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    *((name, "f") for name in (Name.Function, Name.Class, Name.Decorator, Name.Builtin, Name.Tag)),
)
_OPTIONS = {"stripnl": False, "startinline": True}
_NOWHERE = (0, 0), (0, 0)


def snippet_lines(finding: Finding) -> list[tuple[int, bool, Markup]]:
    """Each line's number, whether it is part of the finding, and its HTML, with the finding's span marked."""
    snippet, (first, last), (start, end) = finding.snippet, finding.line_range, finding.columns
    span = (first - snippet.first_line, start - 1), (last - snippet.first_line, end - 1)
    lines = _highlight(_lexer(finding.file), snippet.lines, span if first == last else _NOWHERE)
    return [(number, first <= number <= last, line) for number, line in enumerate(lines, snippet.first_line)]


def highlight_line(code: str, file: str) -> Markup:
    return _highlight(_lexer(file), (code,), _NOWHERE)[0]


def _lexer(file: str) -> Lexer:
    extension = splitext(file)[1]
    return _lexer_for(f"name{extension}" if extension else basename(file))


@lru_cache(256)
def _lexer_for(name: str) -> Lexer:
    try:
        return get_lexer_for_filename(name, **_OPTIONS)
    except ClassNotFound:
        return TextLexer(**_OPTIONS)


@lru_cache(256)
def _css_class(token: _TokenType) -> str:
    return next((name for kind, name in _CLASSES if token in kind), "")


@lru_cache(4096)
def _highlight(lexer: Lexer, lines: tuple[str, ...], span: tuple[Position, Position]) -> list[Markup]:
    shown = [visible_code(line) for line in lines]
    (index, start), (_, end) = span
    if 0 <= index < len(lines):
        start, end = (len(visible_code(lines[index][:column])) for column in (start, end))
    output = []
    for number, tokens in enumerate(_tokens_by_line(lexer, shown)):
        if number == index and start < end:
            before, inside, after = (_html(tokens, *cut) for cut in ((0, start), (start, end), (end, None)))
            output.append(Markup(f"{before}<mark>{inside}</mark>{after}"))
        else:
            output.append(Markup(_html(tokens, 0, None)))
    return output


def _tokens_by_line(lexer: Lexer, lines: list[str]) -> Iterator[list[tuple[str, str]]]:
    text = "".join(f"{line}\n" for line in lines)
    tokens = [(_css_class(token), value) for token, value in lexer.get_tokens(text)]
    # A few lexers drop text that they cannot place, and a reviewer must see the code as it is.
    if "".join(value for _, value in tokens) != text:
        tokens = [("", text)]
    current: list[tuple[str, str]] = []
    for css, value in tokens:
        *ended, rest = value.split("\n")
        for part in ended:
            yield [*current, (css, part)]
            current = []
        current.append((css, rest))


def _html(tokens: list[tuple[str, str]], start: int, end: int | None) -> str:
    parts, offset = [], 0
    for css, value in tokens:
        if text := value[max(0, start - offset) : None if end is None else max(0, end - offset)]:
            parts.append(f"<i class={css}>{escape(text)}</i>" if css else str(escape(text)))
        offset += len(value)
    return "".join(parts)
