"""Lines of code as highlighted, escaped HTML."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from posixpath import splitext

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from amr.report.escaping import visible_code

Span = tuple[int, int, int]
"""A line's index, and the offsets in it at which a mark starts and ends."""

# Pygments' patterns backtrack, so only its most used lexers run, and only on short text.
_MAX_CHARACTERS = 2500
_SUFFIXES = {
    "python": "py pyw wsgi",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts tsx mts cts",
    "c": "c h",
    "cpp": "cc cpp cxx hh hpp hxx",
    "bash": "sh bash zsh",
    "kotlin": "kt kts",
    "ruby": "rb rake",
    "rust": "rs",
    "elixir": "ex exs",
    "html": "html htm vue svelte",
    "yaml": "yaml yml",
    **{name: name for name in ("go", "java", "php", "cs", "scala", "swift", "dart", "lua", "json", "toml")},
}
_LEXER_NAMES = {f".{suffix}": name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_CLASSES = (
    (Comment, "c"),
    (String, "s"),
    (Number, "n"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    *((name, "f") for name in (Name.Function, Name.Class, Name.Decorator, Name.Builtin, Name.Tag)),
)


@lru_cache(4096)
def highlight(file: str, lines: tuple[str, ...], span: Span = (-1, 0, 0)) -> list[Markup]:
    index, start, end = span
    if 0 <= index < len(lines):
        start, end = (len(visible_code(lines[index][:offset])) for offset in (start, end))
    output = []
    for number, tokens in enumerate(_tokens_by_line(file, [visible_code(line) for line in lines])):
        if number == index and start < end:
            before, inside, after = (_html(tokens, *cut) for cut in ((0, start), (start, end), (end, None)))
            output.append(Markup(f"{before}<mark>{inside}</mark>{after}"))
        else:
            output.append(Markup(_html(tokens, 0, None)))
    return output


@cache
def _lexer(name: str) -> Lexer:
    return find_lexer_class_by_name(name)(stripnl=False, startinline=True)


@cache
def _css_class(token: _TokenType) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")


def _tokens_by_line(file: str, lines: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    text = "".join(f"{line}\n" for line in lines)
    name, tokens = _LEXER_NAMES.get(splitext(file)[1].lower()), []
    if name and len(text) <= _MAX_CHARACTERS:
        tokens = [(_css_class(token), value) for token, value in _lexer(name).get_tokens(text)]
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
