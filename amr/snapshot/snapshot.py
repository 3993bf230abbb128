"""File content addressed by hash, held in blocks that a worker fetches when it first needs one."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from amr.execute.interface import Block
from amr.records.source import ByteRange, SourceFile, digest

_MARK_LENGTH = 4


@dataclass(frozen=True, slots=True)
class Snapshot:
    files: Mapping[str, SourceFile]
    """By path, in sorted order."""
    places: Mapping[str, tuple[int, int]]
    """The block and offset of each digest."""
    blocks: Sequence[Block]
    secrets: Mapping[str, Sequence[ByteRange]] = field(default_factory=dict)
    """Each file's are in order and do not overlap."""
    secret_marks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Set in a stored snapshot, whose text is already masked: what `marks` gave for the real text."""

    def read(self, path: str) -> bytes:
        """The text for analysis. Whatever is shown, stored or sent comes from `masked` or `lines`."""
        return self._slice(path, 0, self.files[path].size)

    def masked(self, path: str) -> bytes:
        return mask(self.read(path), self.secrets.get(path, ()))

    def lines(self, path: str) -> list[str]:
        """The masked lines; line 1 is at index 0."""
        return self.masked(path).decode(errors="replace").removesuffix("\n").split("\n")

    def marks(self, path: str) -> Sequence[str]:
        """For each secret, a short hash that changes with it."""
        return [self._mark(path, index) for index in range(len(self.secrets.get(path, ())))]

    def fingerprint(self, path: str, start: int, end: int) -> str:
        """Identifies code whatever its spacing. A changed secret changes it, and a replay reproduces it."""
        spans = self.secrets.get(path, ())
        inside = range(
            bisect_right(spans, start, key=itemgetter(1)), bisect_left(spans, end, key=itemgetter(0))
        )
        shifted = [(max(0, spans[index][0] - start), spans[index][1] - start) for index in inside]
        code = mask(self._slice(path, start, end), shifted)
        return digest(b"".join(code.split()), *(self._mark(path, index) for index in inside))

    def _mark(self, path: str, index: int) -> str:
        if path in self.secret_marks:
            return self.secret_marks[path][index]
        return digest(self._slice(path, *self.secrets[path][index]))[:_MARK_LENGTH]

    def _slice(self, path: str, start: int, end: int) -> bytes:
        file = self.files[path]
        block, offset = self.places[file.digest]
        return bytes(self.blocks[block].fetch()[offset + start : offset + min(end, file.size)])


_STARS = bytes(byte if byte == ord("\n") else ord("*") for byte in range(256))


def mask(text: bytes, secrets: Sequence[ByteRange]) -> bytes:
    """Overwrites secrets with stars, keeping every offset and line."""
    if not secrets:
        return text
    masked = bytearray(text)
    for start, end in secrets:
        masked[start:end] = text[start:end].translate(_STARS)
    return bytes(masked)
