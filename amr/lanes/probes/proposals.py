"""What a model may propose, and the checks that need no run. A proposal can add signals, and hide none."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import orjson
from pydantic import ConfigDict, Field

from amr.catalog.catalog import Catalog
from amr.catalog.languages import languages
from amr.catalog.packs import Pack
from amr.gateway.replies import InvalidReplyError, Listed, Prose, Shape, validate
from amr.text import compile_pattern

MAX_PROPOSALS = 12
"""In one reply."""
MAX_PATTERN = 300
MAX_PROGRAM = 2000
"""RE2 instructions. Its time grows with these, as well as with the text."""
_MAX_STORED = 4000
_RISK = 60
_MATCHERS = ("regex", "call", "function", "sink", "source")
_PATTERNS = ("regex", "call", "function", "unless", "unless_in_scope")

_Text = Annotated[str, Field(min_length=1, max_length=MAX_PATTERN)]
_Name = Annotated[str, Field(max_length=MAX_PATTERN, pattern=r"^[\w$@/()\[\].-]+$")]
_Codes = Annotated[tuple[Annotated[str, Field(max_length=2000)], ...], Listed, Field(max_length=4)]


class _Proposal(Shape):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(max_length=60, pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")
    why: Prose
    weakness: str = Field(default="", alias="class")
    regex: _Text | None = None
    call: _Text | None = None
    function: _Text | None = None
    sink: _Name | None = None
    source: _Name | None = None
    role: Literal["sink", "flaw", "hint"] | None = None
    argument: int = Field(default=0, ge=0, le=20)
    unless: _Text | None = None
    unless_in_scope: _Text | None = None
    match: _Codes = ()
    no_match: _Codes = ()


class Proposals(Shape):
    probes: list[Any]


@dataclass(frozen=True, slots=True)
class Subject:
    """The code that one conversation writes probes for."""

    language: str
    suffix: str
    prompt: str


@dataclass(frozen=True, slots=True)
class Draft:
    id: str
    language: str
    proposal: str
    """JSON, as the model wrote it."""
    rows: dict[str, Any] | None = None
    """The keys of a pack that holds this probe alone. None if the probe is malformed."""
    rejection: str | None = None

    @property
    def pack(self) -> Pack:
        return Pack.model_validate({"languages": [self.language], **(self.rows or {})})


def draft_of(raw: object, subject: Subject, catalog: Catalog) -> Draft:
    name = str(raw.get("name", "")) if isinstance(raw, dict) else ""
    probe_id = f"probe.{subject.language}.{name[:60]}"
    try:
        text = orjson.dumps(raw).decode()[:_MAX_STORED]
    except orjson.JSONEncodeError:
        text = ""
    try:
        rows = _rows(validate(raw, _Proposal), probe_id, subject, catalog)
        validate({"languages": [subject.language], **rows}, Pack)
        _check_cost(validate(raw, _Proposal))
    except InvalidReplyError as error:
        return Draft(probe_id, subject.language, text, rejection=str(error))
    return Draft(probe_id, subject.language, text, rows)


def _rows(proposal: _Proposal, probe_id: str, subject: Subject, catalog: Catalog) -> dict[str, Any]:
    if sum(getattr(proposal, key) is not None for key in _MATCHERS) != 1:
        raise InvalidReplyError(f"it needs exactly one of {', '.join(_MATCHERS)}")
    if (proposal.sink or proposal.source) and not languages()[subject.language].flow:
        raise InvalidReplyError(f"{subject.language} has no flow analysis, so use `call` or `regex`")
    if probe_id in catalog.selectors:
        raise InvalidReplyError("the name is taken")
    if proposal.source:
        return {"models": [{"name": proposal.source, "source": "remote"}]}
    if proposal.weakness not in catalog.profile.classes:
        raise InvalidReplyError("`class` is not one of the listed classes")
    if not (proposal.match and proposal.no_match):
        raise InvalidReplyError("it needs examples under `match` and `no_match`")
    selector = {
        "id": probe_id,
        "weakness": proposal.weakness,
        "role": "sink" if proposal.sink else proposal.role or ("sink" if proposal.call else "hint"),
        "risk": _RISK,
        "why": proposal.why,
        **proposal.model_dump(include=set(_PATTERNS), exclude_none=True),
        **({"call": {proposal.argument: proposal.call}} if proposal.call else {}),
        **({"sinks": [{"call": proposal.sink, "value": proposal.argument}]} if proposal.sink else {}),
        "examples": {
            "file": f"code.{subject.suffix}",
            "match": list(proposal.match),
            "no_match": list(proposal.no_match),
        },
    }
    return {"selectors": [selector]}


def _check_cost(proposal: _Proposal) -> None:
    for key in _PATTERNS:
        if pattern := getattr(proposal, key):
            regex = compile_pattern(pattern)
            if regex.programsize > MAX_PROGRAM:
                raise InvalidReplyError(f"`{key}` is too costly: use smaller repeat counts")
            if regex.search(b""):
                raise InvalidReplyError(f"`{key}` matches empty text")
            if "secret" in regex.groupindex or b"secret" in regex.groupindex:
                raise InvalidReplyError("a probe cannot mask code")
