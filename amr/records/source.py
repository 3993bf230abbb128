"""Files and places in them. Offsets count bytes of a file's text as UTF-8 with LF line ends."""

import hashlib
from dataclasses import dataclass

ByteRange = tuple[int, int]
"""Start and exclusive end."""

LineRange = tuple[int, int]
"""First and last line, from 1."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str
    """Relative to the scanned root, with `/`."""
    digest: str
    language: str
    size: int
    lines: int
    is_test: bool
    """Test, example or fixture code, by the profile's path rules."""
    project: str
    """The nearest folder with a package manifest; empty for the root."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    file: str
    line_range: LineRange


def with_lower_suffix(path: str) -> str:
    """The form in which rules see a path, so that `A.PY` is treated as `A.py` is."""
    stem, dot, suffix = path.rpartition(".")
    return f"{stem}.{suffix.lower()}" if dot and "/" not in suffix else path


def digest(*parts: str | bytes) -> str:
    """A hash of several parts that cannot collide by moving a boundary between them."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        state.update(len(data).to_bytes(8, "big"))
        state.update(data)
    return state.hexdigest()
