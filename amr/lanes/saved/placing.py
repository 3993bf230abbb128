"""From saved results to signals: amr's own where it has some at the place, and else new ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from amr.lanes.context import Ground
from amr.lanes.graph import Index, index_functions, owner_of
from amr.lanes.saved.classes import Classifier
from amr.lanes.saved.locating import FileFinder, resolve_paths
from amr.lanes.saved.reading import SavedResult
from amr.plan.spans import Span
from amr.records.coverage import Skip
from amr.records.lanes import SAVED
from amr.records.signals import Signal
from amr.records.source import LineRange
from amr.snapshot.snapshot import mask
from amr.syntax.locating import MAX_EVIDENCE_BYTES

NO_SUCH_FILE = "the file is not in the tree"
_RISK = 50
_MAX_RULE = 200
_MAX_LINES = 200
_MIN_SECRET = 4


@dataclass(frozen=True, slots=True)
class Placement:
    result: SavedResult
    file: str
    line: int
    signals: tuple[Signal, ...] = ()
    is_own: bool = False
    """amr's selectors made the signals."""
    steps: tuple[Span, ...] = ()
    own_cwe: str | None = None
    lost: str = ""
    """Why it has no place."""


def place_all(
    results: Sequence[SavedResult], ground: Ground, root: str, skips: Sequence[Skip]
) -> list[Placement]:
    snapshot = ground.snapshot
    paths: defaultdict[str, set[str]] = defaultdict(set)
    for result in results:
        paths[result.tool].update([result.path, *(path for path, _ in result.steps)])
    names = {tool: resolve_paths(own, snapshot.files, root) for tool, own in paths.items()}
    by_file: defaultdict[str, list[int]] = defaultdict(list)
    for number, result in enumerate(results):
        by_file[names[result.tool].get(result.path, "")].append(number)
    index = index_functions(snapshot, sorted(by_file.keys() & snapshot.files.keys()), ground.executor)
    placer = _Placer(ground, index)
    skipped = {skip.path: skip.reason for skip in skips}
    placed = {}
    for path, numbers in by_file.items():
        finder = FileFinder(snapshot, path) if path in snapshot.files else None
        for number in numbers:
            result = results[number]
            if finder:
                placed[number] = placer.place(result, path, finder, names[result.tool])
            else:
                placed[number] = Placement(result, path, result.lines[0], lost=_why_missing(path, skipped))
    return [placed[number] for number in range(len(results))]


def _why_missing(path: str, skipped: Mapping[str, str]) -> str:
    if not path:
        return "the result names no file"
    for name in (path, *(path[: at + 1] for at, letter in enumerate(path) if letter == "/")):
        if name in skipped:
            return f"the scan skips this file: {skipped[name]}"
    return NO_SUCH_FILE


class _Placer:
    def __init__(self, ground: Ground, index: Index) -> None:
        self._snapshot = ground.snapshot
        self._index = index
        self._classifier = Classifier(ground.catalog.profile)
        self._at: defaultdict[tuple[str, int], list[Signal]] = defaultdict(list)
        self._through: defaultdict[tuple[str, int], list[Signal]] = defaultdict(list)
        for signal in (signal for signal in ground.signals if signal.role != "hint"):
            for line in _each_line((signal.line, signal.end_line)):
                self._at[signal.file, line].append(signal)
            for step in signal.flow.steps if signal.flow else ():
                self._through[step.file, step.line].append(signal)

    def place(
        self, result: SavedResult, path: str, finder: FileFinder, names: Mapping[str, str]
    ) -> Placement:
        classes = self._classifier.classes_of(result)
        lines = finder.lines_now(result)
        # An edit that left the same kind of sink on the same line did not remove the result.
        own = self._own(path, lines or (result.lines[0], result.lines[0]), classes, bool(result.cwes))
        if lines is None and not own:
            return Placement(result, path, result.lines[0], lost="the reported code is no longer in the file")
        files = self._snapshot.files
        steps = tuple(
            (name, line, line)
            for given, line in result.steps
            if (name := names.get(given, "")) in files and 0 < line <= files[name].lines
        )
        note = f"{result.tool} reported: {self._masked(result.message, path)}"
        signals = own or [self._new(result, path, finder, lines or result.lines, classes)]
        marked = tuple(
            replace(signal, lane=SAVED, note=f"{note} {signal.note}".strip()) for signal in signals
        )
        cwe = result.cwes[0] if result.cwes and classes in ([], [self._classifier.otherwise]) else None
        return Placement(result, path, (lines or result.lines)[0], marked, bool(own), steps, cwe)

    def _own(self, path: str, lines: LineRange, classes: Sequence[str], labelled: bool) -> list[Signal]:
        """Tools may point at where a value is built, so a flow through the lines counts too."""
        for table in (self._at, self._through):
            near = {signal.id: signal for line in _each_line(lines) for signal in table.get((path, line), ())}
            unknown = not classes and not labelled and table is self._at
            if found := [signal for signal in near.values() if unknown or signal.weakness in classes]:
                return found
        return []

    def _new(
        self, result: SavedResult, path: str, finder: FileFinder, lines: LineRange, classes: Sequence[str]
    ) -> Signal:
        weakness = classes[0] if classes else self._classifier.otherwise
        start, end = finder.span(lines, result.columns)
        function = owner_of(self._index, path, lines[0])
        is_sink = weakness in self._classifier.traced
        return Signal(
            file=path,
            line=lines[0],
            end_line=lines[1],
            byte_range=(start, end),
            selector_id=f"{result.tool.lower().partition(' ')[0]}:{result.rule}"[:_MAX_RULE],
            evidence=finder.masked[start : min(end, start + MAX_EVIDENCE_BYTES)]
            .decode(errors="ignore")
            .strip(),
            role="sink" if is_sink else "flaw",
            weakness=weakness,
            risk=_RISK,
            scope=(function.lines[0], max(function.lines[1], lines[1])) if function else lines,
            scope_name=function.name if function else "",
            value_range=(start, end) if is_sink else None,
            lane=SAVED,
        )

    def _masked(self, message: str, path: str) -> str:
        """Tools quote the secrets that they find."""
        data = message.encode()
        if spans := self._snapshot.secrets.get(path):
            text = self._snapshot.read(path)
            for secret in {text[start:end] for start, end in spans if end - start >= _MIN_SECRET}:
                data = data.replace(secret, mask(secret, [(0, len(secret))]))
        return data.decode(errors="replace")


def _each_line(lines: LineRange) -> Iterator[int]:
    return iter(range(lines[0], min(lines[1], lines[0] + _MAX_LINES) + 1))
