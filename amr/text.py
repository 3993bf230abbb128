"""Bytes into text, and the one regular-expression engine that runs on scanned text."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import re2
import webencodings

from amr.errors import ConfigError

Regex = Any
"""A compiled RE2 pattern over bytes. RE2 runs in linear time on any input, and ships no types."""

RE2_OPTIONS = re2.Options()
RE2_OPTIONS.log_errors = False
RE2_OPTIONS.max_mem = 64 << 20


def decode(data: bytes) -> str:
    """Honours a byte-order mark, replaces stray bytes and ends lines with LF."""
    text: str = webencodings.decode(data, webencodings.UTF8)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_user_file(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}") from None


def multiline(pattern: str) -> bytes:
    """The pattern with `^` and `$` matching at each line."""
    return b"(?m)" + pattern.encode()


@lru_cache(maxsize=4096)
def compile_pattern(pattern: str) -> Regex:
    return re2.compile(multiline(pattern), RE2_OPTIONS)
