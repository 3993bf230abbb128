"""Model calls. Reusing a response to an identical request is all that resume, replay and incremental need."""

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from amr.records.calls import ModelCall, Spend
from amr.store.database import Database
from amr.store.runs import add_event

_CALL_COLUMNS = """id, stage, unit, provider, model, status, reused, input_tokens, output_tokens,
    cost_usd, ended, duration_ms"""
_INSERT = """INSERT INTO calls (run_id, key, stage, unit, provider, model, request, response, status, reused,
    input_tokens, output_tokens, cost_usd, ended, duration_ms)"""


@dataclass(frozen=True, slots=True)
class CallSummary:
    id: int
    stage: str
    unit: str
    provider: str
    model: str
    status: Literal["ok", "error", "discarded"]
    reused: bool
    """The response came from an earlier call, at no cost."""
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    ended: float
    duration_ms: int


def list_calls(database: Database, run_id: str, unit: str | None = None, after: int = 0) -> list[CallSummary]:
    sql = f"SELECT {_CALL_COLUMNS} FROM calls WHERE run_id = ? AND id > ?"
    if unit is None:
        rows = database.rows(f"{sql} ORDER BY id", run_id, after)
    else:
        rows = database.rows(f"{sql} AND unit = ? ORDER BY id", run_id, after, unit)
    return [CallSummary(**{**row, "reused": bool(row["reused"])}) for row in rows]


def transcript(database: Database, call_id: int) -> tuple[str, str] | None:
    """The request and the response."""
    for request, response in database.rows("SELECT request, response FROM calls WHERE id = ?", call_id):
        return database.blob(request).decode(), database.blob(response).decode()
    return None


def spend_of(database: Database, run_id: str) -> Spend:
    ((calls, input_tokens, output_tokens, cost, unpriced),) = database.rows(
        """SELECT count(*), total(input_tokens), total(output_tokens), total(cost_usd),
        total(cost_usd IS NULL AND status != 'error') FROM calls WHERE run_id = ? AND NOT reused""",
        run_id,
    )
    return Spend(calls, int(input_tokens), int(output_tokens), None if unpriced else round(cost, 8))


@dataclass(frozen=True, slots=True)
class StoreLedger:
    database: Database
    run_id: str
    incremental: bool = False
    """Reuse the responses of the root's other runs too."""

    @property
    def replaying(self) -> bool:
        return False

    def recall(self, key: str, stage: str, unit: str) -> str | None:
        rows = self.database.rows(
            """SELECT calls.id, run_id, stage, unit, response FROM calls JOIN runs ON runs.id = run_id
            WHERE key = ?1 AND calls.status = 'ok'
            AND (run_id = ?2 OR ?3 AND root_key = (SELECT root_key FROM runs WHERE id = ?2))
            ORDER BY run_id = ?2 DESC, unit = ?4 DESC, calls.id DESC LIMIT 1""",
            *(key, self.run_id, self.incremental, unit),
        )
        if not rows:
            return None
        call_id, *step, response = rows[0]
        if step != [self.run_id, stage, unit]:
            # Its own row keeps this run explainable after the other is pruned.
            self.database.rows(
                f"""{_INSERT} SELECT ?, key, ?, ?, provider, model, request, response, 'ok', 1, 0, 0, 0, ?, 0
                FROM calls WHERE id = ?""",
                *(self.run_id, stage, unit, time.time(), call_id),
            )
        return self.database.blob(response).decode()

    def begin(self, key: str, reserved_usd: float) -> None:
        sql = "INSERT INTO reservations (run_id, key, usd) VALUES (?, ?, ?)"
        self.database.rows(sql, self.run_id, key, reserved_usd)

    def record(self, call: ModelCall) -> None:
        with self.database.transaction():
            texts = [
                self.database.put_blob(text.encode(errors="replace"))
                for text in (call.request, call.response)
            ]
            self.database.rows(
                f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?)",
                *(self.run_id, call.key, call.stage, call.unit, call.provider, call.model, *texts),
                *("ok" if call.ok else "error", call.input_tokens, call.output_tokens, call.cost_usd),
                *(time.time(), call.duration_ms),
            )
            self.database.rows(
                """DELETE FROM reservations
                WHERE id = (SELECT max(id) FROM reservations WHERE run_id = ? AND key = ?)""",
                *(self.run_id, call.key),
            )

    def discard(self, stage: str, unit: str) -> None:
        # The copies in other runs go too, or the next scan would reuse those.
        self.database.rows(
            """UPDATE calls SET status = 'discarded' WHERE status = 'ok' AND (key, response) IN (
            SELECT key, response FROM calls WHERE run_id = ? AND unit = ? AND stage = ?)""",
            *(self.run_id, unit, stage),
        )

    def spend(self) -> Spend:
        return spend_of(self.database, self.run_id)

    def unsettled_usd(self) -> float:
        return float(self.database.value("SELECT total(usd) FROM reservations WHERE run_id = ?", self.run_id))

    def event(self, kind: str, detail: str) -> None:
        add_event(self.database, self.run_id, kind, detail)

    def is_cancelled(self) -> bool:
        return bool(self.database.value("SELECT cancel_requested FROM runs WHERE id = ?", self.run_id))


@dataclass(frozen=True, slots=True)
class ReplayLedger(StoreLedger):
    """Reads one run's responses and changes nothing."""

    _turns: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def replaying(self) -> bool:
        return True

    def recall(self, key: str, stage: str, unit: str) -> str | None:
        turn = self._turns[stage, unit]
        self._turns[stage, unit] += 1
        answered = "SELECT response FROM calls WHERE run_id = ? AND status != 'error'"
        # A later release words its prompts differently, so the step's responses in order are the fallback.
        response = self.database.value(
            f"{answered} AND key = ? ORDER BY id DESC", self.run_id, key
        ) or self.database.value(
            f"{answered} AND unit = ? AND stage = ? ORDER BY status = 'ok' DESC, id LIMIT 1 OFFSET ?",
            *(self.run_id, unit, stage, turn),
        )
        return self.database.blob(response).decode() if response else None

    def discard(self, stage: str, unit: str) -> None:
        return None

    def event(self, kind: str, detail: str) -> None:
        return None

    def is_cancelled(self) -> bool:
        return False
