"""The review queue: a run's candidates in rank order, with filters."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, cast

import orjson
from pydantic import BaseModel, ConfigDict, Field

from amr.records.findings import Finding
from amr.store.candidates import Candidate
from amr.store.codec import from_json
from amr.store.database import Database
from amr.store.reviews import Decision
from amr.store.runs import Run

Review = Literal["open", "promoted", "rejected", "suppressed"]

_FACETS = ("severity", "verdict", "lane", "weakness", "project", "status")


class Row(NamedTuple):
    position: int
    id: str
    severity: str
    verdict: str
    lane: str
    weakness: str
    project: str
    status: str
    file: str
    line: int
    title: str
    code_digest: str
    suppressed: bool
    owners: Sequence[str]


class Filters(BaseModel):
    """An empty value matches everything. The project `.` is the repository's root."""

    model_config = ConfigDict(extra="forbid")

    severity: str = ""
    verdict: str = ""
    lane: str = ""
    weakness: str = ""
    project: str = ""
    owner: str = ""
    status: str = ""
    review: Review | Literal[""] = ""
    search: str = Field(default="", description="Part of a file's path, a title or an id.")
    after: int = Field(default=-1, description="The `position` of the previous page's last candidate.")
    limit: int = Field(default=50, ge=1)


@dataclass(frozen=True, slots=True)
class Entry:
    position: int
    id: str
    severity: str
    verdict: str
    lane: str
    weakness: str
    project: str
    owners: Sequence[str]
    status: str
    file: str
    line: int
    title: str
    review: Review


@dataclass(frozen=True, slots=True)
class Page:
    total: int
    """Of all pages."""
    candidates: list[Entry]


class Queue:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows

    @cached_property
    def facets(self) -> dict[str, list[tuple[str, int]]]:
        """The values that each filter can take, with their counts."""
        counts = {name: Counter(getattr(row, name) for row in self.rows) for name in _FACETS}
        counts["owner"] = Counter(owner for row in self.rows for owner in row.owners)
        return {name: sorted(values.items()) for name, values in counts.items()}

    def page(self, filters: Filters, decisions: Mapping[str, Decision]) -> Page:
        rows = self.rows
        for name in _FACETS:
            if wanted := getattr(filters, name):
                rows = [row for row in rows if getattr(row, name) == wanted]
        if filters.owner:
            rows = [row for row in rows if filters.owner in row.owners]
        if search := filters.search.strip().lower():
            rows = [row for row in rows if search in f"{row.file} {row.title} {row.id}".lower()]
        if filters.review:
            rows = [row for row in rows if _review(row, decisions) == filters.review]
        shown = [row for row in rows if row.position > filters.after][: filters.limit]
        return Page(len(rows), [_entry(row, decisions) for row in shown])


def load_queue(database: Database, run: Run) -> Queue:
    # The store lists a run's findings first, then the uncertain ones, then the suppressed.
    rows = database.rows(
        """SELECT position, id, severity, verdict, lane, weakness, coalesce(nullif(project, ''), '.'), status,
        file, line, title, code_digest, position >= ? AND verdict != 'uncertain', owners
        FROM candidates WHERE run_id = ? ORDER BY position""",
        *(run.findings or 0, run.id),
    )
    return Queue([Row._make((*row[:-1], orjson.loads(row[-1]))) for row in rows])


def queue_of(findings: Iterable[Finding], suppressed: Iterable[str] = ()) -> Queue:
    set_aside = set(suppressed)
    return Queue(
        [
            Row(
                *(position, f.id, f.severity, f.verdict, f.lane, f.weakness, f.project or ".", f.status),
                *(f.file, f.line_range[0], f.title, f.code_digest, f.id in set_aside, f.owners),
            )
            for position, f in enumerate(findings)
        ]
    )


def load_candidates(database: Database, run: Run, ids: Sequence[str]) -> list[Candidate]:
    """Those of the ids that the run has, in rank order."""
    rows = database.rows(
        """SELECT finding FROM candidates WHERE run_id = ? AND id IN (SELECT value FROM json_each(?))
        ORDER BY +position""",
        *(run.id, orjson.dumps(ids).decode()),
    )
    return [Candidate(run.id, run.root_key, from_json(Finding, finding)) for (finding,) in rows]


def _review(row: Row, decisions: Mapping[str, Decision]) -> Review:
    decision = decisions.get(row.id)
    # `holds_for` reads only the code's digest, which a row has too.
    if decision and decision.holds_for(cast(Finding, row)):
        return decision.decision
    return "suppressed" if row.suppressed else "open"


def _entry(row: Row, decisions: Mapping[str, Decision]) -> Entry:
    return Entry(
        *(row.position, row.id, row.severity, row.verdict, row.lane, row.weakness, row.project, row.owners),
        *(row.status, row.file, row.line, row.title, _review(row, decisions)),
    )
