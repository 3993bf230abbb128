"""Records to JSON and back."""

import zlib
from functools import cache
from typing import Any, TypeVar, cast

import orjson

Record = TypeVar("Record")


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def from_json(kind: type[Record], data: bytes | str) -> Record:
    return cast(Record, _adapter(kind).validate_json(data))


def pack(record: object) -> bytes:
    return zlib.compress(orjson.dumps(record), 1)


def unpack(kind: type[Record], data: bytes) -> Record:
    return from_json(kind, zlib.decompress(data))
