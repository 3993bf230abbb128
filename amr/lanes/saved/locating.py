"""Finding where a saved result's code is now. The tool may have run elsewhere, and the code moved."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from posixpath import normpath

from amr.lanes.saved.reading import Anchor, SavedResult
from amr.records.source import ByteRange, LineRange
from amr.snapshot.snapshot import Snapshot
from amr.syntax.lines import LineIndex

_MAX_CANDIDATES = 200
_CONTEXT_LINES = 4
_HASHED_UNITS = 100


def resolve_paths(paths: Iterable[str], files: Collection[str], root: str) -> dict[str, str]:
    """The name under `root` of each of one tool's paths. One prefix comes off them all, so that a
    deleted `old/app.py` is not taken for `app.py`."""
    names = {path: normpath(path) for path in paths if path}
    votes = Counter(prefix for name in set(names.values()) for prefix, tail in _splits(name) if tail in files)

    def is_credible(prefix: str) -> bool:
        outside = prefix.startswith(("/", "../")) or prefix[1:2] == ":"
        return not prefix or outside or votes[prefix] > 1 or f"{root}/".endswith(f"/{prefix}")

    own = f"{root.rstrip('/')}/"
    if any(name.startswith(own) for name in names.values()):
        prefix = own
    else:
        prefix = min(filter(is_credible, votes), key=lambda each: (-votes[each], len(each)), default="")
    return {path: name.removeprefix(prefix) for path, name in names.items()}


def _splits(path: str) -> Iterator[tuple[str, str]]:
    yield "", path
    yield from ((path[: at + 1], path[at + 1 :]) for at, letter in enumerate(path) if letter == "/")


class FileFinder:
    """Finds the results of one file."""

    def __init__(self, snapshot: Snapshot, path: str) -> None:
        self._text = snapshot.read(path)
        self.masked = snapshot.masked(path)
        self._count = snapshot.files[path].lines
        self._index = LineIndex(self._text)
        # Other tools quote secrets, and amr quotes their masks.
        self._versions = [
            list(map(_squeezed, lines))
            for lines in (self._text.decode(errors="replace").split("\n"), snapshot.lines(path))
        ]

    def lines_now(self, result: SavedResult) -> LineRange | None:
        first, last = result.lines
        if result.anchor and (key := _key_line(result.anchor, first)):
            shift = self._shift_by_text(result.anchor, key)
        elif result.line_hash:
            shift = self._shift_by_hash(result.line_hash, first)
        else:
            shift = 0
        if shift is None or not 1 <= first + shift <= self._count:
            return None
        return first + shift, min(last + shift, self._count)

    def span(self, lines: LineRange, columns: tuple[int, int] | None) -> ByteRange:
        """The result's own columns where they still fit, and else its whole lines."""
        if columns:
            start, end = self._offset(lines[0], columns[0]), self._offset(lines[1], columns[1])
            if start is not None and end is not None and self._text[start:end].strip():
                return self._trimmed(start, end)
        return self._trimmed(*self._index.bytes_of(*lines))

    def _offset(self, line: int, column: int) -> int | None:
        start, end = self._index.bytes_of(line, line)
        code = self._text[start:end].decode(errors="ignore")
        return start + len(code[: column - 1].encode()) if 0 < column <= len(code) + 1 else None

    def _trimmed(self, start: int, end: int) -> ByteRange:
        code = self._text[start:end]
        return (end - len(code.lstrip()), start + len(code.rstrip())) if code.strip() else (start, end)

    def _shift_by_text(self, anchor: Anchor, key: int) -> int | None:
        quoted = dict(enumerate(map(_squeezed, anchor.lines), anchor.first_line))
        around = [n for n in range(key - _CONTEXT_LINES, key + _CONTEXT_LINES + 1) if quoted.get(n)]

        def holds(number: int, shift: int) -> bool:
            at = number + shift - 1
            return any(0 <= at < len(lines) and quoted[number] in lines[at] for lines in self._versions)

        if all(holds(number, 0) for number in around):
            return 0
        # A snippet may be only a part of its line.
        found = self._lines_by_text.get(quoted[key]) or {
            number for lines in self._versions for number, line in enumerate(lines, 1) if quoted[key] in line
        }
        shifts = sorted((number - key for number in found), key=lambda shift: (abs(shift), shift))
        return max(shifts[:_MAX_CANDIDATES], key=lambda s: sum(holds(n, s) for n in around), default=None)

    def _shift_by_hash(self, line_hash: str, first: int) -> int | None:
        return min((line - first for line in self._lines_by_hash.get(line_hash, ())), key=abs, default=None)

    @cached_property
    def _lines_by_text(self) -> dict[str, set[int]]:
        found: defaultdict[str, set[int]] = defaultdict(set)
        for lines in self._versions:
            for number, line in enumerate(lines, 1):
                found[line].add(number)
        return found

    @cached_property
    def _lines_by_hash(self) -> dict[str, list[int]]:
        found: defaultdict[str, list[int]] = defaultdict(list)
        for number, line_hash in enumerate(line_hashes(self._text.decode(errors="replace")), 1):
            found[line_hash].append(number)
        return found


def line_hashes(text: str) -> Iterator[str]:
    """CodeQL's fingerprints: the 100 UTF-16 units from a line's start, less blanks, as a base-37 number."""
    packed = text.replace(" ", "").replace("\t", "") + "\uffff"
    units = memoryview(packed.encode("utf-16-le") + bytes(2 * _HASHED_UNITS)).cast("H")
    start = 0
    for line in packed.split("\n"):
        value = 0
        for unit in units[start : start + _HASHED_UNITS]:
            value = value * 37 + unit
        yield format(value % 2**64, "x")
        start += len(line.encode("utf-16-le")) // 2 + 1


def _key_line(anchor: Anchor, first: int) -> int | None:
    """The result's first line that has any code."""
    numbered = enumerate(anchor.lines, anchor.first_line)
    return next((number for number, line in numbered if number >= first and line.strip()), None)


def _squeezed(line: str) -> str:
    return "".join(line.split())
