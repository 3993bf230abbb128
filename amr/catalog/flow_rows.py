"""Rows that tell the flow engine about libraries. docs/flow.md explains each key."""

import math
import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from amr.catalog.data_files import Pattern, Row

_BASE = r"(?:-?\d{1,3}|[A-Za-z_$][\w$-]*)"
_PLACE = rf"{_BASE}(?:\|{_BASE})*(?:\.[\w$-]+|\[(?:\*|key|\$?\d{{1,3}})\]|\(\d{{0,3}}\))*"
_MAX_CHOICES = 2000


def _listed(value: object) -> object:
    return [str(item) for item in value] if isinstance(value, list | tuple) else [str(value)]


def _glob(text: str) -> str:
    if not re.fullmatch(r"(?:[^{}\s]|\{[^{}]+\})+", text):
        raise ValueError(f"not a name pattern: {text!r}")
    if math.prod(group.count(",") + 1 for group in re.findall(r"\{[^{}]+", text)) > _MAX_CHOICES:
        raise ValueError(f"its braces stand for more than {_MAX_CHOICES} names")
    return text


def _place(text: str) -> str:
    if not re.fullmatch(_PLACE, text):
        raise ValueError(f"not a place in a call: {text!r}")
    return text


def _transfer(text: str) -> str:
    if not re.fullmatch(f"{_PLACE} [-~]> {_PLACE}", text):
        raise ValueError(f"expected `from -> to` or `from ~> to`, not {text!r}")
    return text


Effect = Literal["encodes", "decodes", "normalizes", "joins", "fills", "wraps", "promises", "parses"]
Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Globs = Annotated[tuple[Annotated[str, AfterValidator(_glob)], ...], BeforeValidator(_listed)]
Place = Annotated[str, BeforeValidator(str), AfterValidator(_place)]
Places = Annotated[tuple[Place, ...], BeforeValidator(_listed)]
Transfers = Annotated[tuple[Annotated[str, AfterValidator(_transfer)], ...], BeforeValidator(_listed)]


class SinkRow(Row):
    call: Globs = ()
    write: Globs = ()
    """An assignment to a property, or with `[]` at the end, to a computed key."""
    returned_by: Globs = ()
    """What a function with this decorator returns."""
    builds: Pattern | None = None
    """A string joined from parts, with `{}` for each that is not constant. Those parts are the values."""
    value: Places = ()
    """Where untrusted data must not arrive. With none, the call is a flaw as it stands."""
    when: dict[Place, Pattern] = Field(default_factory=dict)
    unless: dict[Place, Pattern] = Field(default_factory=dict)
    shape: Literal["any", "text", "built", "selector", "object", "nested-key"] = "any"
    library: Literal["never", "built", "always"] = "built"
    """When a library's public parameter counts as a source for this sink."""
    local: Words = ()
    """The local sources that count, such as `page` for `local.page`."""
    trigger: Pattern | None = None
    """Text that marks the sink, where its name does not."""

    @model_validator(mode="after")
    def _has_one_site(self) -> Self:
        if sum(map(bool, (self.call, self.write, self.returned_by, self.builds))) != 1:
            raise ValueError("a sink needs exactly one of call, write, returned_by and builds")
        if not self.trigger and (
            self.builds or any(glob.endswith("*") for glob in (*self.call, *self.write))
        ):
            raise ValueError("builds, and a name that ends with *, need a trigger")
        return self


class ModelRow(Row):
    name: Globs = ()
    parameter: Globs = ()
    decorator: Globs = ()
    passed_to: Globs = ()
    function: Globs = ()
    weakness: Words = ()
    """The row is about one of these six: a value, a parameter, three kinds of handler, or a class of flaw."""

    means: str | None = None
    source: Annotated[str, Field(pattern=r"^(remote(\.tree)?|local\.\w+)$")] | None = None
    arguments: int | None = None
    """The call is a source only with this many arguments. With more, it sets the value."""
    flows: Transfers = ()
    clean: bool = False
    sanitizes: Words = ()
    checks: Words = ()
    effect: Effect | None = None
    login: bool = False

    base: Globs = ()
    requires: Pattern | None = None
    parameters: Words = ()
    others: str | None = None

    needs: tuple[Words, ...] = ()
    """Groups of texts. A value that lacks every text of one group cannot attack this class."""
    position: Literal["host"] | None = None
    library: bool = False
    """For signals from other kinds of selector, a library's public parameter is a source as it stands."""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        subjects = self.name, self.parameter, self.decorator, self.passed_to, self.function, self.weakness
        if sum(map(bool, subjects)) != 1:
            raise ValueError(
                "a model needs exactly one of name, parameter, decorator, passed_to, function and weakness"
            )
        if len(self.model_fields_set) < 2:
            raise ValueError("this model says nothing about its subject")
        return self
