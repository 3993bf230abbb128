"""File content addressed by hash, held in blocks that a worker fetches when it first needs one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from amr.execute.interface import Block
from amr.records.source import ByteRange, SourceFile


@dataclass(frozen=True, slots=True)
class Snapshot:
    files: Mapping[str, SourceFile]
    """By path, in sorted order."""
    places: Mapping[str, tuple[int, int]]
    """The block and offset of each digest."""
    blocks: Sequence[Block]
    secrets: Mapping[str, Sequence[ByteRange]] = field(default_factory=dict)

    def read(self, path: str) -> bytes:
        """The text for analysis. Whatever is shown, stored or sent comes from `masked` or `lines`."""
        file = self.files[path]
        block, offset = self.places[file.digest]
        return bytes(self.blocks[block].fetch()[offset : offset + file.size])

    def masked(self, path: str) -> bytes:
        return mask(self.read(path), self.secrets.get(path, ()))

    def lines(self, path: str) -> list[str]:
        """The masked lines; line 1 is at index 0."""
        return self.masked(path).decode(errors="replace").removesuffix("\n").split("\n")


_STARS = bytes(byte if byte == ord("\n") else ord("*") for byte in range(256))


def mask(text: bytes, secrets: Sequence[ByteRange]) -> bytes:
    """Overwrites secrets with stars, keeping every offset and line."""
    if not secrets:
        return text
    masked = bytearray(text)
    for start, end in secrets:
        masked[start:end] = text[start:end].translate(_STARS)
    return bytes(masked)
