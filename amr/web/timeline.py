"""A run as it happened: stages, shards, retries, pauses and spend."""

import time
from dataclasses import dataclass
from itertools import pairwise

from amr.records.calls import Spend
from amr.store.database import Database
from amr.store.ledger import spend_of
from amr.store.runs import Event, Run, StepSummary, events, steps

_BOUNDARIES = ("stage", "resume", "end")


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    start: float
    """Seconds since the start of the run's last attempt."""
    seconds: float


@dataclass(frozen=True, slots=True)
class Timeline:
    started: float
    seconds: float
    stages: list[Stage]
    planned_shards: int
    shards: list[StepSummary]
    incidents: list[Event]
    """Retries, pauses and resumptions."""
    spend: Spend


def load_timeline(database: Database, run: Run) -> Timeline:
    history = events(database, run.id)
    started = max([run.started, *(event.at for event in history if event.kind == "resume")])
    attempt = [event for event in history if event.at >= started]
    shards = [step for step in steps(database, run.id) if step.stage == "map" and step.unit]
    last_sign_of_life = max([started, *(event.at for event in attempt), *(shard.ended for shard in shards)])
    end = time.time() if run.status == "running" else last_sign_of_life
    marks = [*(event for event in attempt if event.kind in _BOUNDARIES), Event(0, end, "end", "")]
    return Timeline(
        started=started,
        seconds=end - started,
        stages=[
            Stage(event.detail, event.at - started, following.at - event.at)
            for event, following in pairwise(marks)
            if event.kind == "stage"
        ],
        planned_shards=max(len(shards), sum(int(e.detail) for e in attempt if e.kind == "shards")),
        shards=shards,
        incidents=[event for event in history if event.kind not in ("stage", "shards", "end")],
        spend=spend_of(database, run.id),
    )
