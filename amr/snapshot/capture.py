"""Reading the walk's files into a snapshot."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from amr.catalog.languages import language_of, languages
from amr.catalog.profile import WalkRules
from amr.execute.interface import Block, LocalBlock
from amr.records.coverage import Gap, Skip
from amr.records.source import SourceFile
from amr.snapshot.snapshot import Snapshot
from amr.text import compile_pattern, decode
from amr.walk.files import open_regular, read_ahead, read_regular
from amr.walk.skipping import SkipRules
from amr.walk.walker import Entry, Listing

MAX_FILE_BYTES = 32 << 20
_MAX_HASHED_BYTES = 1 << 30
_BLOCK_BYTES = 2 << 20
_SNIFF_BYTES = 8192
_FILES_AHEAD = 64


@dataclass(frozen=True, slots=True)
class Capture:
    snapshot: Snapshot
    skips: tuple[Skip, ...]
    gaps: tuple[Gap, ...]
    """These and the skips include the walk's."""


class SnapshotBuilder:
    """Takes files in path order, so that neighbours share a block."""

    def __init__(self, rules: WalkRules, store: Callable[[bytes], Block] = LocalBlock) -> None:
        self.skips: list[Skip] = []
        self.gaps: list[Gap] = []
        self._rules = SkipRules(rules)
        self._tests = compile_pattern(rules.tests)
        self._store = store
        self._files: dict[str, SourceFile] = {}
        self._places: dict[str, tuple[int, int]] = {}
        self._blocks: list[Block] = []
        self._open_block: list[bytes] = []
        self._open_bytes = 0

    def read(self, entry: Entry) -> None:
        try:
            # The head tells a large binary from large text without reading either whole.
            if entry.size > _BLOCK_BYTES:
                if self._is_binary(entry.path, read_regular(entry.location, _SNIFF_BYTES)):
                    return
                if entry.size > MAX_FILE_BYTES:
                    detail = f"larger than {MAX_FILE_BYTES >> 20} MiB"
                    self.gaps.append(Gap("limit", detail, entry.path, code_digest=_digest_of_large(entry)))
                    return
            self.add(entry.path, read_regular(entry.location, MAX_FILE_BYTES + 1), entry.project)
        except OSError as error:
            self.gaps.append(Gap("unreadable", f"cannot read it: {error.strerror}", entry.path))

    def add(self, path: str, data: bytes, project: str = "") -> None:
        if self._is_binary(path, data[:_SNIFF_BYTES]):
            return
        text = _as_text(data)
        lines = text.count(b"\n") + (not text.endswith(b"\n") and bool(text))
        if reason := self._rules.by_content(path, text, lines):
            self.skips.append(Skip(path, reason))
            return
        content = hashlib.sha256(text).hexdigest()
        is_test = bool(self._tests.search(path.encode()))
        self._files[path] = SourceFile(
            path, content, language_of(path, text), len(text), lines, is_test, project
        )
        if content not in self._places:
            if self._open_bytes >= _BLOCK_BYTES:
                self._seal()
            self._places[content] = len(self._blocks), self._open_bytes
            self._open_block.append(text)
            self._open_bytes += len(text)

    def finish(self) -> Snapshot:
        self._seal()
        return Snapshot(self._files, self._places, self._blocks)

    def _seal(self) -> None:
        self._blocks.append(self._store(b"".join(self._open_block)))
        self._open_block, self._open_bytes = [], 0

    def _is_binary(self, path: str, start: bytes) -> bool:
        """Records the outcome too. A NUL byte must not let a source file opt out of the scan."""
        # In UTF-16, decoding removes them.
        if b"\0" not in start or b"\0" not in (head := _as_text(start)):
            return False
        if not languages()[language_of(path, head)].programming:
            self.skips.append(Skip(path, "binary"))
            return True
        if head.count(b"\0") * 4 > len(head):
            detail = "not text, or UTF-32, or UTF-16 without a byte-order mark: save it as UTF-8"
            self.gaps.append(Gap("unreadable", detail, path))
            return True
        return False


def _digest_of_large(entry: Entry) -> str:
    """Lets a baseline know the gap again."""
    if entry.size > _MAX_HASHED_BYTES:
        return ""
    with open_regular(entry.location) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _as_text(data: bytes) -> bytes:
    return data if data.isascii() and b"\r" not in data else decode(data).encode()


def capture(listing: Listing, rules: WalkRules, store: Callable[[bytes], Block] = LocalBlock) -> Capture:
    builder = SnapshotBuilder(rules, store)
    entries = listing.entries
    for start in range(0, len(entries), _FILES_AHEAD):
        # A cold disk then fetches the next files while these are hashed.
        for entry in entries[start + _FILES_AHEAD : start + 2 * _FILES_AHEAD]:
            read_ahead(entry.location, entry.size if entry.size <= _BLOCK_BYTES else _SNIFF_BYTES)
        for entry in entries[start : start + _FILES_AHEAD]:
            builder.read(entry)
    return Capture(builder.finish(), (*listing.skips, *builder.skips), (*listing.gaps, *builder.gaps))


def snapshot_of(files: Mapping[str, str], rules: WalkRules) -> Snapshot:
    """A snapshot of text that is on no disk, such as a selector's examples."""
    builder = SnapshotBuilder(rules)
    for path in sorted(files):
        builder.add(path, files[path].encode())
    return builder.finish()
