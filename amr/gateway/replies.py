"""Reading a model's reply: lenient about what surrounds the JSON, strict about what it says."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from amr.gateway.messages import encodable
from amr.records.findings import Severity

_OBJECT_START = re.compile(r'\{\s*"')
_MAX_OBJECTS = 200
_MAX_PROSE = 1000
_DECODER = json.JSONDecoder(strict=False)


class Shape(BaseModel):
    """The base of whatever a model writes. Extra keys are passed over, and null stands for a missing key."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class InvalidReplyError(ValueError):
    """Its text says what is wrong, in words for the model."""


def _prose(text: str) -> str:
    words = " ".join("".join(c if c.isprintable() else " " for c in text[: 2 * _MAX_PROSE]).split())
    if not words:
        raise ValueError("must not be empty")
    return words if len(words) <= _MAX_PROSE else words[: _MAX_PROSE - 1] + "…"


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


Prose = Annotated[str, AfterValidator(_prose)]
"""One bounded line, with no control characters."""

Upper = BeforeValidator(_upper)
Listed = BeforeValidator(_listed)
"""Takes a lone item for a list of one."""

AnySeverity = Annotated[Severity, Upper]


def parse_reply[ShapeT: BaseModel](text: str, shape: type[ShapeT]) -> ShapeT:
    """The one object of this shape in the text, whatever prose or code fences surround it."""
    valid: list[ShapeT] = []
    broken = misshapen = ""
    if text.lstrip().startswith("<think>"):
        text = text.partition("</think>")[2]
    for value in _objects(text):
        try:
            if isinstance(value, json.JSONDecodeError):
                broken = broken or f"the JSON is broken at character {value.pos}: {value.msg}"
            else:
                valid.append(validate(value, shape))
        except InvalidReplyError as error:
            misshapen = misshapen or str(error)
    if not valid:
        # The pieces of a broken object have the wrong shape too, which would be a misleading thing to say.
        raise InvalidReplyError(broken or misshapen or "no JSON object was found")
    # One of them may be quoted from the scanned code, and there is no telling which.
    if any(other != valid[0] for other in valid):
        raise InvalidReplyError("there is more than one JSON answer")
    return valid[0]


def validate[ShapeT: BaseModel](value: object, shape: type[ShapeT]) -> ShapeT:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc'])) or 'value'}: {e['msg']}" for e in error.errors()[:5])
        raise InvalidReplyError("; ".join(problems)[:500]) from None


def _objects(text: str) -> Iterator[Any]:
    """Each outermost JSON object, or the error that ended one."""
    position = 0
    for _ in range(_MAX_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            value, position = _DECODER.raw_decode(text, start.start())
            yield _tidy(value)
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
            yield error
        except RecursionError, ValueError:
            break
    raise InvalidReplyError("the JSON is too deep, too large or in too many pieces")


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {encodable(key): _tidy(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    return encodable(value) if isinstance(value, str) else value
