"""Records to JSON and back."""

import zlib
from functools import cache
from pathlib import Path
from typing import Any, cast

import orjson
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json as parse_json

from amr.errors import ConfigError
from amr.text import read_user_file

_START_BYTES = 32_768


@cache
def _adapter(kind: Any) -> Any:
    return TypeAdapter(kind)


def from_json[Record](kind: type[Record], data: bytes | str) -> Record:
    return cast(Record, _adapter(cast(Any, kind)).validate_json(data))


def read_json_file[Record](path: Path, kind: type[Record], name: str, advice: str) -> Record:
    try:
        return from_json(kind, read_user_file(path))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".lstrip(": ")
        raise ConfigError(f"{path} is not {name} ({cause})", advice) from None


def pack(record: object) -> bytes:
    return zlib.compress(orjson.dumps(record), 1)


def unpack[Record](kind: type[Record], data: bytes) -> Record:
    return from_json(kind, zlib.decompress(data))


def unpack_start[Record](kind: type[Record], data: bytes) -> Record:
    """The first few fields of a large record, without reading the rest."""
    start = zlib.decompressobj().decompress(data, _START_BYTES).decode(errors="ignore")
    return cast(Record, _adapter(cast(Any, kind)).validate_python(parse_json(start, allow_partial=True)))
