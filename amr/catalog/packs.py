"""The shape of a selector pack."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from amr.catalog.check_names import CheckName
from amr.catalog.data_files import Pattern, Row
from amr.catalog.flow_rows import ModelRow, SinkRow
from amr.records.findings import Severity

ANY_LANGUAGE = "any"

Cwe = Annotated[str, Field(pattern=r"^CWE-\d+$")]


Argument = int | Literal["any"]
"""Counts from 0, or from the end if negative."""


def _first_argument(call: object) -> object:
    return call if isinstance(call, dict) else {0: call}


class Examples(Row):
    match: tuple[str, ...] = Field(min_length=1)
    no_match: tuple[str, ...] = Field(min_length=1)
    file: str | None = None
    """The name that the examples are scanned under, where the language's first suffix will not do."""


class Selector(Row):
    id: str = Field(pattern=r"^[a-z0-9]+([.-][a-z0-9]+)*$")
    weakness: str
    role: Literal["sink", "flaw", "hint", "mask"]
    """As in signals. A `mask` hides its match and makes no signal."""
    risk: float = Field(default=50, ge=0, le=100)

    regex: Pattern | None = None
    """Group `at`, if there is one, narrows the signal. Group `secret` is masked wherever code is shown."""
    query: str | None = None
    """Captures the signal as `@match`, and may capture a sink's `@value` and a `@secret`."""
    call: Annotated[dict[Argument, Pattern], BeforeValidator(_first_argument)] | None = None
    """Patterns that end with a callee's name, under the argument that is the value (by default the first)."""
    function: Pattern | None = None
    """Matches the name of a function where it is defined, as lower-case words: `is valid url`."""
    sinks: tuple[SinkRow, ...] = ()

    spacing: int = Field(default=0, ge=0, le=100)
    """For a broad `regex`: a match is its whole line, and this many lines after it are passed over."""
    only_built: bool = False
    """Drops a match unless its value is a string built from parts."""

    trigger: Pattern | None = None
    """A cheap pattern for the first pass. A query is tried only on nodes that overlap a match of it."""
    at_trigger: bool = False
    """The signals are the trigger's matches inside the query's `@match`."""
    requires: Pattern | None = None
    """The file must also match this somewhere."""
    unless_file: Pattern | None = None
    """The file must not match this anywhere."""
    only_if: Pattern | None = None
    """Drops a match unless its own text matches this."""
    unless: Pattern | None = None
    """Drops a match whose own text matches this."""
    unless_in_scope: Pattern | None = None
    """Drops a match whose enclosing function matches this."""
    only_in_scope: Pattern | None = None
    """Drops a match unless its enclosing function matches this."""
    paths: Pattern | None = None
    """The file's path must match this."""
    unless_paths: Pattern | None = None
    unless_secret: Pattern | None = None
    """Drops a match whose secret matches this, such as a placeholder."""
    min_entropy: float = Field(default=0, ge=0, le=8)
    """Drops a match whose secret has fewer bits to a character."""
    check: CheckName | None = None
    """A test in code that a pattern cannot express, run on the `@value` or else the match."""
    in_comments: bool = False
    in_tests: bool | None = None
    """Whether it runs on test code. By default all but hints do."""

    cwe: Cwe | None = None
    severity: Severity | None = None
    title: str | None = None
    why: str | None = None
    fix: str | None = None
    grants: tuple[str, ...] | None = None
    """This and the five keys above it override the class's."""
    examples: Examples

    @model_validator(mode="after")
    def _has_one_matcher(self) -> Self:
        if sum(map(bool, (self.regex, self.query, self.call, self.function, self.sinks))) != 1:
            raise ValueError("a selector needs exactly one of regex, query, call, function and sinks")
        hides = "(?P<secret>" in (self.regex or "") or "@secret" in (self.query or "")
        if not hides and (self.role == "mask" or self.unless_secret or self.min_entropy):
            raise ValueError("a mask, unless_secret and min_entropy need a group or capture named secret")
        if self.spacing and not (self.regex and self.role == "hint"):
            raise ValueError("spacing goes with a hint's regex")
        if self.at_trigger and not self.query:
            raise ValueError("at_trigger goes with a query")
        if self.query and not self.trigger:
            raise ValueError("a query needs a trigger")
        return self

    @property
    def is_broad(self) -> bool:
        """A hint that is not worth a parse by itself."""
        return self.role == "hint" and bool(self.spacing or self.function) and not self.check

    @property
    def runs_on_tests(self) -> bool:
        return self.role != "hint" if self.in_tests is None else self.in_tests


class Pack(Row):
    languages: tuple[str, ...] = Field(min_length=1)
    selectors: tuple[Selector, ...] = ()
    models: tuple[ModelRow, ...] = ()
