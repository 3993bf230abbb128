"""What the lanes that explore have in common: their tools, and where to start reading."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from amr.catalog.languages import languages
from amr.gateway.conversation import Tool, ToolError
from amr.gateway.replies import Shape
from amr.judge.tools import ReadScope, listing
from amr.judge.untrusted import wrap
from amr.lanes.context import Ground
from amr.lanes.graph import Graph, Index, index_functions
from amr.records.signals import Signal
from amr.records.source import SourceFile
from amr.snapshot.snapshot import Snapshot

_MAX_ENTRIES = 150
_FILES_TO_START_FROM = 50


class FolderArguments(Shape):
    path: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    """All that an exploring model can ask about."""

    snapshot: Snapshot
    index: Index
    signals: Sequence[Signal]

    @classmethod
    def of(cls, ground: Ground) -> Reading:
        index = index_functions(ground.snapshot, ground.snapshot.files, ground.executor)
        return cls(ground.snapshot, index, [signal for signal in ground.signals if signal.role == "sink"])

    def tools(self) -> list[Tool[Any]]:
        scope = ReadScope(self.snapshot)
        return [
            *scope.tools(),
            Tool(
                "ListDirectory", "List a folder.", FolderArguments, lambda given: _folder(scope, given.path)
            ),
            *Graph(self.snapshot, self.index, self.signals, scope).tools(),
        ]


def _folder(scope: ReadScope, path: str) -> str:
    prefix = "".join(f"{part}/" for part in path.split("/") if part not in ("", "."))
    inside = (name.removeprefix(prefix).partition("/") for name in scope.paths() if name.startswith(prefix))
    entries = Counter(name + slash for name, slash, _ in inside)
    if not entries:
        raise ToolError("no such folder. Paths are relative to the repository, and hidden ones are closed.")
    rows = [f"{name} ({count} files)" if name.endswith("/") else name for name, count in entries.items()]
    return listing("paths", sorted(rows, key=lambda row: "/" not in row), _MAX_ENTRIES)


def code_files(snapshot: Snapshot) -> list[SourceFile]:
    """The program's own code; or its tests, where there is nothing else."""
    visible = (snapshot.files[path] for path in ReadScope(snapshot).paths())
    code = [file for file in visible if languages()[file.language].programming and file.lines]
    return [file for file in code if not file.is_test] or code


def starting_points(files: Sequence[SourceFile], signals: Iterable[Signal]) -> str:
    """The files with the most at stake, by the selectors' signals."""
    risk: Counter[str] = Counter()
    for signal in signals:
        risk[signal.file] += 0 if signal.constant else round(signal.risk)
    first = sorted(files, key=lambda file: (-risk[file.path], -file.lines.bit_length()))[
        :_FILES_TO_START_FROM
    ]
    return wrap("paths", "\n".join(sorted(file.path for file in first)))
