"""The value graph. Each term says how a value was made; a variable is just the term that it holds."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from tree_sitter import Node

from amr.records.source import SourceFile

Key = str | int
Path = tuple[Key, ...]
"""The part of a value that matters, outermost key first. Empty means all of it."""

ANY = "[*]"
KEYS = "[key]"
EACH = "[each]"
"""What a loop sees: a list's items, or a dictionary's keys."""
RESULT = "()"
RECEIVER = -1
EXPORTS = "exports"
"""The variable that stands for a JavaScript module's exports."""


@dataclass(slots=True, eq=False)
class Term:
    at: int
    """A byte offset in the file."""


@dataclass(slots=True, eq=False)
class Const(Term):
    value: str | int | float | bool | None


@dataclass(slots=True, eq=False)
class Regex(Term):
    pattern: str
    flags: str


@dataclass(slots=True, eq=False)
class Fact:
    """A condition that holds at some place, linked to those that held before it."""

    condition: Term
    truth: bool | None
    """None: the condition is a call that returned without raising."""
    scope: Scope
    earlier: Fact | None


Choice = tuple[Term, Fact | None]


@dataclass(slots=True, eq=False)
class Param(Term):
    scope: Scope
    index: int
    name: str
    gathers: Literal["", "*", "**"] = ""
    default: Term | None = None
    annotation: Term | None = None
    decorators: tuple[Term, ...] = ()


@dataclass(slots=True, eq=False)
class Free(Term):
    """A variable of an enclosing scope, or a builtin."""

    scope: Scope
    name: str


@dataclass(slots=True, eq=False)
class Changed(Term):
    """An object after something was done to it in place."""

    old: Term
    first: Term = field(init=False)
    """The start of a run of changes, so that no one walks a long run to find it."""
    untouched: Term = field(init=False)
    """The same for a run that sets no field."""

    def __post_init__(self) -> None:
        self.first = self.old.first if isinstance(self.old, Changed) else self.old
        self.untouched = self.old.untouched if isinstance(self.old, _TOUCHED) else self.old


@dataclass(slots=True, eq=False)
class Shared(Changed):
    """A local variable that a callback may have written."""

    name: str
    callback: Scope


@dataclass(slots=True, eq=False)
class Import(Term):
    module: str
    default: bool = False


@dataclass(slots=True, eq=False)
class Attr(Term):
    base: Term
    key: Key


@dataclass(slots=True, eq=False)
class Index(Term):
    base: Term
    key: Term


@dataclass(slots=True, eq=False)
class Call(Term):
    end: int
    callee: Term
    arguments: list[Term]
    keywords: dict[str, Term]
    starts: list[int]
    """Where each argument, then each keyword's value, begins."""
    facts: Fact | None
    constructs: bool = False


@dataclass(slots=True, eq=False)
class Concat(Term):
    parts: list[Term]


@dataclass(slots=True, eq=False)
class Op(Term):
    """`?` stands for syntax with no meaning of its own here, which passes on its operands' data."""

    operator: str
    operands: list[Term]


@dataclass(slots=True, eq=False)
class Spread(Term):
    value: Term


@dataclass(slots=True, eq=False)
class Container(Term):
    is_list: bool
    slots: list[tuple[Term | None, Term]]
    """A slot has no key if its position is unknown, or its value is a `Spread`."""


@dataclass(slots=True, eq=False)
class Update(Changed):
    key: Term
    value: Term
    facts: Fact | None


@dataclass(slots=True, eq=False)
class Mutated(Changed):
    """An object after it was the receiver or an argument of a call."""

    call: Call
    position: int


@dataclass(slots=True, eq=False)
class Phi(Term):
    choices: list[Choice]


@dataclass(slots=True, eq=False)
class Definition(Term):
    scope: Scope


@dataclass(slots=True, eq=False)
class Write:
    at: int
    end: int
    base: Term
    key: Term
    value: Term
    facts: Fact | None
    computed: bool = False
    """Written with brackets."""


@dataclass(slots=True, eq=False)
class Return:
    at: int
    end: int
    value: Term
    facts: Fact | None


@dataclass(slots=True, eq=False)
class Built:
    """A string joined from parts."""

    at: int
    end: int
    value: Concat
    facts: Fact | None


Site = Call | Write | Return | Built


@dataclass(slots=True, eq=False)
class Binding:
    at: int
    value: Term
    facts: Fact | None
    declares: bool = False


@dataclass(slots=True, eq=False)
class Body:
    parameters: list[Param] = field(default_factory=list)
    receiver: Param | None = None
    calls: list[Call] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    changes: list[Write] = field(default_factory=list)
    """Fields that a call or a deeper write changed in place."""
    returns: list[Return] = field(default_factory=list)
    strings: dict[int, Built] = field(default_factory=dict)
    """By offset, so that a sum is there once and not for each of its terms."""
    exits: list[tuple[dict[str, Term], Fact | None]] = field(default_factory=list)
    """The variables at each normal way out."""
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    outer: set[str] = field(default_factory=set)
    """Names in `bindings` that belong to an enclosing scope."""
    children: list[Scope] = field(default_factory=list)
    star_imports: list[Import] = field(default_factory=list)
    result_type: Term | None = None
    aliases: dict[str, list[str]] | None = None
    """For a name, the variables that stand for it. Filled in when first asked for."""
    users: dict[str | Scope, list[int]] | None = None
    """For a name or a function, the places in `calls` of those that call it or pass it on. Likewise."""


@dataclass(slots=True, eq=False)
class Scope:
    """A module, class or function. Its body is lowered when first asked for."""

    kind: Literal["module", "class", "function"]
    name: str
    module: Module
    parent: Scope | None
    node: Node
    start: int
    end: int
    facts: Fact | None = None
    decorators: tuple[Term, ...] = ()
    bases: tuple[Term, ...] = ()
    owner: Scope | None = None
    """The class whose instances this function receives."""
    prototype: Scope | None = None
    """The class that this function constructs."""
    style: Literal["", "static", "class", "property"] = ""
    passed_to: Call | None = None
    """The call in whose arguments it is written."""
    lowered: Body | None = None

    @property
    def body(self) -> Body:
        if self.lowered is None:
            self.lowered = self.module.lower(self)
        return self.lowered

    def innermost(self, offset: int) -> Scope:
        scope = self
        while True:
            children = scope.body.children
            index = bisect_right(children, offset, key=_START) - 1
            if index < 0 or children[index].end <= offset:
                return scope
            scope = children[index]

    def mentioning(self, word: str) -> list[Scope]:
        """This scope and those inside it whose own text holds the word."""
        known = self.module.mentions
        if (self, word) not in known:
            offsets = self.module.offsets(word, self.start, self.end)
            known[self, word] = list(dict.fromkeys(map(self.innermost, offsets)))
        return known[self, word]


_START = attrgetter("start")
_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$") | frozenset(
    range(128, 256)
)
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))


def words_of(text: bytes) -> list[bytes]:
    return text.translate(_ONLY_WORDS).split()


class Module:
    def __init__(
        self, file: SourceFile, text: bytes, root: Node, language: str, lower: Callable[[Scope], Body]
    ) -> None:
        self.file = file
        self.text = text
        self.language = language
        self.lower = lower
        self.scope = Scope("module", "", self, None, root, 0, len(text) + 1)
        self.mentions: dict[tuple[Scope, str], list[Scope]] = {}
        self.writers: dict[tuple[Scope, str], list[Scope]] = {}

    def offsets(self, word: str, start: int = 0, end: int | None = None) -> Iterator[int]:
        text, needle = self.text, word.encode(errors="replace")
        while needle and (start := text.find(needle, start, end)) >= 0:
            after = start + len(needle)
            if not (start and text[start - 1] in _WORD_BYTES) and not (
                after < len(text) and text[after] in _WORD_BYTES
            ):
                yield start
            start = after

    def line_at(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + 1


UNKNOWN = Op(0, "unknown", [])
NOTHING = Const(0, None)
_TOUCHED = Mutated, Shared
_VARIABLES = Free, Param


def unchanged(term: Term) -> Term:
    """The same object, from before whatever may have changed it in place."""
    while True:
        if isinstance(term, _TOUCHED):
            term = term.untouched
        elif isinstance(term, Phi) and len(term.choices) == 1:
            term = term.choices[0][0]
        else:
            return term


def without_fields(term: Term) -> Term:
    """As `unchanged`, and from before its fields were set."""
    while True:
        if isinstance(term, Changed):
            term = term.first
        elif isinstance(term, Phi) and len(term.choices) == 1:
            term = term.choices[0][0]
        else:
            return term


def last_name(term: Term) -> str:
    """The name that an expression ends with, as written."""
    if type(term) is Attr:
        return str(term.key)
    term = without_fields(term)
    if isinstance(term, Attr):
        return str(term.key)
    if isinstance(term, _VARIABLES):
        return term.name
    if isinstance(term, Definition):
        return term.scope.name
    return term.module.rpartition("/")[2] if isinstance(term, Import) else ""
