"""Languages, as `selectors/languages.yaml` describes them."""

from functools import cache

from pydantic import Field, RootModel

from amr.catalog.data_files import DATA_ROOT, Pattern, Row, load_yaml
from amr.records.source import with_lower_suffix
from amr.text import compile_pattern

PLAIN_TEXT = "text"
_VARIANT_BYTES = 8192


class Repair(Row):
    """Valid syntax that a grammar lacks. Group 1 is overwritten in place before a second parse."""

    pattern: Pattern
    replacement: str = ""
    fill: str = Field(default=" ", pattern="^[ -~]$")
    """Overwrites the rest of the group."""


class Leniency(Row):
    """For a grammar that rejects some valid code: how to tell that a file is really broken."""

    not_code: Pattern
    """Comments and strings."""
    pairs: tuple[tuple[str, str], ...] = (("{", "}"), ("(", ")"))
    """Characters, or patterns, of which valid code has equal numbers."""
    unless: Pattern | None = None
    """Text under which they need not be equal, such as a preprocessor's `#else`."""


class Variant(Row):
    """Claims the files of another language whose text matches, as C++ does with some `.h` files."""

    of: str
    pattern: Pattern


class Language(Row):
    suffixes: tuple[str, ...] = ()
    path_pattern: Pattern | None = None
    shebangs: tuple[str, ...] = ()
    variant: Variant | None = None
    programming: bool = True
    """Its lines count as source lines."""
    packs: tuple[str, ...] = ()
    """Folders of selector packs to load when the tree has such a file."""
    like: str | None = None
    """Selectors for that language run on this one too."""
    grammar: str | None = None
    """`module:function` of a tree-sitter wheel."""
    flow: str | None = None
    """The flow engine's front end."""
    embedded: Pattern | None = None
    """The grammar reads only group 1 of each match, as with scripts in a page."""
    functions: frozenset[str] = frozenset()
    """Node types that make a scope."""
    function_start: Pattern | None = None
    """A function's first line, with its name as a group, for code that no grammar reads."""
    arguments: frozenset[str] = frozenset()
    """Node types that hold a call's arguments."""
    bare_calls: bool = False
    """Arguments need no parentheses."""
    macros: frozenset[str] = frozenset()
    """Node types whose code the grammar leaves as bare tokens."""
    inline_tests: Pattern | None = None
    """Test code inside a file that is not a test."""
    literals: frozenset[str] = frozenset()
    """Node types of which a constant expression is made."""
    plain_text: frozenset[str] = frozenset()
    """Node types in which a parse error loses no code."""
    repairs: tuple[Repair, ...] = ()
    lenient: Leniency | None = None
    declaration: Pattern | None = None
    """Up to the value of a new variable, with its `name` as a group. Group `fixed` marks a constant."""
    built_string: Pattern | None = None
    """Concatenation, interpolation or formatting."""
    request_data: Pattern | None = None
    """An expression that reads from an HTTP request, in a language with no flow analysis."""
    comment_line: Pattern | None = None
    """Matches the start of a comment line, for a language with no grammar."""


@cache
def languages() -> dict[str, Language]:
    return load_yaml(DATA_ROOT / "selectors" / "languages.yaml", RootModel[dict[str, Language]]).root


@cache
def _by_suffix() -> dict[str, str]:
    return {suffix: name for name, language in languages().items() for suffix in language.suffixes}


@cache
def _by_path() -> list[tuple[str, str]]:
    return [(language.path_pattern, name) for name, language in languages().items() if language.path_pattern]


@cache
def _variants() -> dict[str, tuple[str, str]]:
    return {row.variant.of: (row.variant.pattern, name) for name, row in languages().items() if row.variant}


def language_of(path: str, head: bytes = b"") -> str:
    """By path, then suffix in any case, then the shebang in `head`, the start of the file's text."""
    name = _by_name_or_shebang(with_lower_suffix(path), head)
    if name in _variants():
        pattern, variant = _variants()[name]
        if compile_pattern(pattern).search(head[:_VARIANT_BYTES]):
            return variant
    return name


def _by_name_or_shebang(path: str, head: bytes) -> str:
    for pattern, name in _by_path():
        if compile_pattern(pattern).search(path.encode()):
            return name
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    if dot and suffix in _by_suffix():
        return _by_suffix()[suffix]
    if head.startswith(b"#!"):
        words = head[2:200].partition(b"\n")[0].decode(errors="replace").split()
        programs = {word.rpartition("/")[2].rstrip("0123456789.") for word in words}
        for name, language in languages().items():
            if programs.intersection(language.shebangs):
                return name
    return PLAIN_TEXT
