"""Packing the chosen signals into shards, with boundaries that an edit elsewhere does not move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from zlib import crc32

from amr.plan.depth import Choice
from amr.plan.spans import excerpts_of
from amr.records.plan import MAX_LINE_CHARACTERS, MAX_SHARD_TOKENS, Shard
from amr.records.source import Excerpt, digest
from amr.snapshot.snapshot import Snapshot

_BYTES_A_TOKEN = 4
_TOKENS_A_SIGNAL = 12
_TOKENS_A_STEP = 12
_FILES_KEPT = 256


@dataclass(slots=True)
class _Run:
    """Choices that are next to each other in file and byte order."""

    choices: list[Choice]
    tokens: int


def pack(choices: Sequence[Choice], snapshot: Snapshot, batch_size: int) -> tuple[Shard, ...]:
    packer = _Packer(snapshot, batch_size)
    runs = [run for group in _by_function(choices) for run in packer.fitting(group)]
    return tuple(packer.shard(run.choices) for run in _joined(runs, batch_size))


def _by_function(choices: Sequence[Choice]) -> Iterator[list[Choice]]:
    """Signals that share a function or the lines of a window."""
    group: list[Choice] = []
    end = 0
    for choice in choices:
        path, first, last = choice.spans[0]
        if group and (path != group[-1].signal.file or min(first, choice.signal.scope[0]) > end):
            yield group
            group, end = [], 0
        group.append(choice)
        end = max(end, last)
    if group:
        yield group


def _joined(runs: list[_Run], batch_size: int) -> list[_Run]:
    """Joins neighbours while they fit, the most closely related first.

    Filling shards from the left would let one new signal shift every later boundary. Here a boundary
    depends only on the few runs around it.
    """
    starts, ends = list(range(len(runs))), list(range(len(runs)))
    for _, right in sorted(_seams(runs)):
        left = starts[right - 1]
        one, other = runs[left], runs[right]
        fits = len(one.choices) + len(other.choices) <= batch_size
        if fits and one.tokens + other.tokens <= MAX_SHARD_TOKENS:
            one.choices += other.choices
            one.tokens += other.tokens
            other.choices = []
            ends[left] = ends[right]
            starts[ends[right]] = left
    return [run for run in runs if run.choices]


def _seams(runs: Sequence[_Run]) -> Iterator[tuple[tuple[bool, int, int], int]]:
    """How far each run is from the one before it. Ties break by a hash that ignores line numbers."""
    seen: Counter[str] = Counter()
    for index in range(1, len(runs)):
        left, right = runs[index - 1].choices[-1].signal, runs[index].choices[0].signal
        name = f"{right.file}:{right.scope_name}"
        seen[name] += 1
        tie = crc32(f"{seen[name]}:{name}".encode(errors="replace"))
        yield (left.file != right.file, -_shared_folders(left.file, right.file), tie), index


def _shared_folders(one: str, other: str) -> int:
    if one == other:
        return one.count("/")
    pairs = zip(one.split("/")[:-1], other.split("/")[:-1], strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


class _Packer:
    def __init__(self, snapshot: Snapshot, batch_size: int) -> None:
        self._batch_size = batch_size
        self._lines = lru_cache(_FILES_KEPT)(lambda path: snapshot.masked(path).split(b"\n"))

    def fitting(self, group: list[Choice]) -> Iterator[_Run]:
        """The group whole if it fits in a shard, or else cut at the widest gap near its middle."""
        if len(group) <= self._batch_size:
            tokens = _tokens(group, self._texts(_excerpts(group)))
            if tokens <= MAX_SHARD_TOKENS or len(group) == 1:
                yield _Run(group, tokens)
                return

        def gap(index: int) -> tuple[bool, int, int]:
            left, right = group[index - 1].signal, group[index].signal
            return left.scope != right.scope, right.line - left.line, -abs(2 * index - len(group))

        margin = max(1, len(group) // 4)
        cut = max(range(margin, len(group) - margin + 1), key=gap)
        yield from self.fitting(group[:cut])
        yield from self.fitting(group[cut:])

    def shard(self, choices: Sequence[Choice]) -> Shard:
        signals = tuple(choice.signal for choice in choices)
        excerpts = _excerpts(choices)
        texts = self._texts(excerpts)
        places = repr([(signal.order, signal.lane) for signal in signals])
        return Shard(digest(places, *texts)[:12], _tokens(choices, texts), signals, excerpts)

    def _texts(self, excerpts: Sequence[Excerpt]) -> list[bytes]:
        texts = []
        for excerpt in excerpts:
            lines = self._lines(excerpt.file)[excerpt.line_range[0] - 1 : excerpt.line_range[1]]
            texts.append(b"\n".join([line[:MAX_LINE_CHARACTERS] for line in lines]))
        return texts


def _excerpts(choices: Sequence[Choice]) -> tuple[Excerpt, ...]:
    return excerpts_of(span for choice in choices for span in choice.spans)


def _tokens(choices: Sequence[Choice], texts: Sequence[bytes]) -> int:
    code = sum(len(text) // _BYTES_A_TOKEN for text in texts)
    steps = sum(len(choice.signal.flow.steps) for choice in choices if choice.signal.flow)
    return code + _TOKENS_A_SIGNAL * len(choices) + _TOKENS_A_STEP * steps
