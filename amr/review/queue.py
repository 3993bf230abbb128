"""The review queue of the page and `amr triage`: a run's candidates in rank order, with filters."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import orjson
from pydantic import BaseModel, ConfigDict, Field

from amr.records.findings import Finding, Suppression
from amr.store.candidates import Candidate, insert_candidates
from amr.store.codec import from_json
from amr.store.database import Database

Review = Literal["open", "promoted", "rejected", "suppressed"]

_FACETS = ("severity", "verdict", "lane", "weakness", "project", "status")
# The CASE is `Decision.holds_for`, so that a long queue need not be read to be filtered.
_ENTRIES = """(SELECT position, id, severity, verdict, lane, weakness, owners, status, file, line, title,
    iif(project = '', '.', project) AS project,
    coalesce(
        (SELECT CASE WHEN decision = 'promoted' OR code_digest = listed.code_digest THEN decision END
        FROM reviews WHERE root_key = ? AND finding_id = listed.id AND NOT undone ORDER BY id DESC LIMIT 1),
        iif(suppression IS NULL, 'open', 'suppressed')
    ) AS review
    FROM {table} AS listed WHERE run_id = ?)"""
_CONDITIONS = {
    **{name: f"{name} = ?" for name in (*_FACETS, "review")},
    "owner": "instr(owners, json_quote(?))",
    "search": "instr(lower(file || ' ' || title || ' ' || id), lower(trim(?)))",
}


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
    after: int = Field(
        default=-1, ge=-1, le=sys.maxsize, description="The `position` of the previous page's last candidate."
    )
    limit: int = Field(default=50, ge=1, le=sys.maxsize)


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
    def __init__(self, database: Database, run_id: str, root_key: str, table: str = "candidates") -> None:
        self._database = database
        self._run_id = run_id
        self._root_key = root_key
        self._table = table
        self._entries = _ENTRIES.format(table=table)

    @classmethod
    def of(
        cls,
        database: Database,
        root_key: str,
        findings: Iterable[Finding],
        suppressed: Iterable[Suppression] = (),
    ) -> Queue:
        """Of findings that need not be one stored run's. A connection holds one such queue."""
        database.rows("CREATE TEMP TABLE unstored AS SELECT * FROM candidates LIMIT 0")
        insert_candidates(database, "unstored", "", findings, suppressed)
        return cls(database, "", root_key, "unstored")

    def page(self, filters: Filters) -> Page:
        wanted = {name: value for name in _CONDITIONS if (value := getattr(filters, name))}
        matching = f"{self._entries} WHERE {' AND '.join(['1', *map(_CONDITIONS.__getitem__, wanted)])}"
        values = self._root_key, self._run_id, *wanted.values()
        rows = self._database.rows(
            f"SELECT * FROM {matching} AND position > ? ORDER BY position LIMIT ?",
            *(*values, filters.after, filters.limit),
        )
        return Page(
            total=self._database.value(f"SELECT count(*) FROM {matching}", *values),
            candidates=[Entry(**{**row, "owners": orjson.loads(row["owners"])}) for row in rows],
        )

    def facets(self) -> dict[str, list[tuple[str, int]]]:
        """The values that each filter can take, with their counts. Empty for an empty queue."""
        columns = ", ".join((*_FACETS, "owners"))
        sql = f"SELECT {columns}, count(*) FROM {self._entries} GROUP BY {columns}"
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for *values, owners, count in self._database.rows(sql, self._root_key, self._run_id):
            for name, value in zip(_FACETS, values, strict=True):
                counts[name][value] += count
            counts["owner"].update(dict.fromkeys(orjson.loads(owners), count))
        return {name: sorted(values.items()) for name, values in counts.items()}

    def candidates(self, ids: Sequence[str]) -> list[Candidate]:
        """Those of the ids that it has."""
        rows = self._database.rows(
            f"SELECT finding FROM {self._table} WHERE run_id = ? AND id IN (SELECT value FROM json_each(?))",
            *(self._run_id, orjson.dumps(ids).decode()),
        )
        return [Candidate(self._run_id, self._root_key, from_json(Finding, finding)) for (finding,) in rows]

    def suppression(self, finding_id: str) -> str | None:
        """By what the scan set it aside, and why."""
        sql = f"SELECT suppression FROM {self._table} WHERE run_id = ? AND id = ?"
        reason: str | None = self._database.value(sql, self._run_id, finding_id)
        return reason
