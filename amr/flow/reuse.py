"""Keeping a trace for as long as nothing that it read or searched for has changed."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from amr.execute.memo import NO_MEMO, Memo
from amr.flow.ir import words_of
from amr.flow.program import WholeProgram
from amr.flow.projects import is_settings
from amr.records.signals import Flow, Signal
from amr.records.source import digest
from amr.snapshot.snapshot import Snapshot

_NAME = "flow"


@dataclass(frozen=True, slots=True)
class FileTrace:
    signals: str
    """A digest of what was asked."""
    flows: tuple[Flow | None, ...]
    paths: str
    """One a line, which is far quicker to store and send than a set."""
    words: tuple[tuple[str, bytes], ...]

    @classmethod
    def of(cls, signals: Sequence[Signal], flows: tuple[Flow | None, ...], program: WholeProgram) -> Self:
        return cls(_asked(signals), flows, "\n".join(["", *program.paths, ""]), tuple(program.words))


def _asked(signals: Sequence[Signal]) -> str:
    return digest(*(f"{s.selector_id}{s.weakness}{s.byte_range}{s.value_range}" for s in signals))


def _versions(snapshot: Snapshot) -> dict[str, str]:
    return {path: f"{file.digest[:24]}{file.language}{file.project}" for path, file in snapshot.files.items()}


def _layout(snapshot: Snapshot) -> str:
    """Changes with whatever decides how projects import one another."""
    parts = []
    for path, file in snapshot.files.items():
        if is_settings(path):
            parts.append(path + file.digest)
        elif path.endswith(("__init__.py", "index.js")) and path.count("/") - file.project.count("/") < 4:
            parts.append(path)
    return digest(*parts, *sorted({file.project + file.language for file in snapshot.files.values()}))


def still_valid(
    memo: Memo, snapshot: Snapshot, units: Mapping[str, Sequence[Signal]]
) -> dict[str, FileTrace]:
    stored = memo.get(_NAME, _layout(snapshot)) if memo is not NO_MEMO else None
    if stored is None:
        return {}
    before, traces = stored
    now = _versions(snapshot)
    changed = {path for path, _ in now.items() ^ before.items()}
    words = {
        (snapshot.files[path].project, word)
        for path in changed & now.keys()
        for word in set(words_of(snapshot.read(path)))
    }
    for path in now.keys() ^ before.keys():
        while path := posixpath.dirname(path):
            changed.add(f"{path}/")
    return {
        path: trace
        for path, trace in traces.items()
        if path in units
        and trace.signals == _asked(units[path])
        and words.isdisjoint(trace.words)
        and changed.isdisjoint(trace.paths.split("\n"))
    }


def remember(memo: Memo, snapshot: Snapshot, traces: Mapping[str, FileTrace]) -> None:
    """One entry holds the traces with the versions that they are true of, so the two cannot drift apart."""
    if memo is not NO_MEMO:
        memo.put(_NAME, _layout(snapshot), (_versions(snapshot), dict(traces)))
