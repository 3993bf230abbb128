"""The record of each night, kept beside its reports."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import orjson

from amr.gate import Exit
from amr.records.findings import Severity
from amr.store.codec import read_json_file

_RECORD = "summary.json"


@dataclass(frozen=True, slots=True)
class Result:
    """One repository's night."""

    name: str
    status: Literal["fetched", "scanned", "failed"]
    run_id: str
    exit_code: int = Exit.COULD_NOT_RUN
    error: str = ""
    commit: str | None = None
    new: dict[Severity, int] = field(default_factory=dict)
    open: dict[Severity, int] = field(default_factory=dict)
    """The new and the carried ones included."""
    fixed: int = 0
    carried: int = 0
    gaps: int = 0
    out_of_budget: bool = False
    scanned_files: int = 0
    cost_usd: float | None = 0.0
    duration_ms: int = 0


@dataclass(frozen=True, slots=True)
class Night:
    name: str
    id: str
    started: float
    ended: float | None = None
    """Only a night that has ended is a baseline, so a broken one loses no news."""
    repositories: dict[str, Result] = field(default_factory=dict)

    @property
    def cost_usd(self) -> float | None:
        costs = [result.cost_usd for result in self.repositories.values()]
        return None if None in costs else sum(filter(None, costs), 0.0)

    @property
    def exit_code(self) -> Exit:
        codes = {result.exit_code for result in self.repositories.values()}
        if Exit.FINDINGS in codes:
            return Exit.FINDINGS
        return Exit(codes.pop()) if len(codes) == 1 else Exit.INCOMPLETE


class Nights:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> list[Night]:
        """Newest first."""
        advice = "Remove that night's folder."
        records = self.folder.glob(f"[0-9]*/{_RECORD}")
        nights = [read_json_file(path, Night, "the record of a night", advice) for path in records]
        return sorted(nights, key=lambda night: night.started, reverse=True)

    def save(self, night: Night) -> None:
        write_whole(self.folder / night.id / _RECORD, orjson.dumps(night, option=orjson.OPT_INDENT_2))

    def report_path(self, night: Night, repository: str, suffix: str = "json") -> Path:
        return self.folder / night.id / repository / f"report.{suffix}"

    def last_scan_of(self, repository: str, nights: Sequence[Night]) -> Night | None:
        for night in nights:
            result = night.repositories.get(repository)
            if night.ended and result and result.status == "scanned":
                return night
        return None

    def mark_latest(self, night: Night) -> None:
        draft = self.folder / ".latest"
        draft.unlink(missing_ok=True)
        draft.symlink_to(night.id)
        draft.replace(self.folder / "latest")

    def prune(self, keep: int, repositories: Sequence[str]) -> None:
        """Spares a repository's last report, however long it has been failing since."""
        nights = self.all()
        baselines = [self.last_scan_of(repository, nights) for repository in repositories]
        for night in nights[keep:]:
            if night not in baselines:
                shutil.rmtree(self.folder / night.id)


def write_whole(path: Path, data: bytes) -> None:
    """A reader, such as Prometheus, never sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(data)
    draft.replace(path)
