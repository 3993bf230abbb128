"""The JSON API. `/openapi.json` describes it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException, Path, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from amr.records.dry_run import DryRun
from amr.records.findings import Finding
from amr.records.report import Report
from amr.review.queue import Filters, Page
from amr.store import reviews, runs
from amr.store.ledger import CallSummary, list_calls, transcript
from amr.store.reviews import Choice, Decision
from amr.store.runs import Run
from amr.web.launcher import Cap, Launch
from amr.web.site import TheRun, TheSite
from amr.web.timeline import Timeline, load_timeline

RowId = Annotated[int, Path(ge=0, lt=2**63)]
AfterRow = Annotated[int, Query(ge=0, lt=2**63)]

# The guard checks the token. This only describes it.
router = APIRouter(prefix="/api", dependencies=[Depends(HTTPBearer(auto_error=False))])


class ReviewRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ids: list[str] = Field(min_length=1)
    decision: Choice
    reason: str = Field(min_length=1, max_length=4000)


@dataclass(frozen=True, slots=True)
class Started:
    run_id: str


@dataclass(frozen=True, slots=True)
class Batch:
    batch: int
    ids: list[str]


@dataclass(frozen=True, slots=True)
class Reviewed:
    finding: Finding
    decision: Decision | None
    """The last one, even if it has lapsed."""


@dataclass(frozen=True, slots=True)
class Transcript:
    request: str
    response: str


@router.get("/runs")
def list_runs(site: TheSite, limit: Annotated[int, Query(ge=1, le=10_000)] = 100) -> list[Run]:
    """Newest first."""
    return runs.list_runs(site.database, limit=limit)


@router.post("/estimates")
def estimate(site: TheSite, launch: Launch) -> DryRun:
    """Waits for a dry run, and returns what `amr scan --dry-run --format json` prints."""
    return site.launcher.estimate(launch)


@router.post("/runs", status_code=201)
def start_run(site: TheSite, launch: Launch) -> Started:
    """With a model, the same request, whatever its cap, must have gone to `/api/estimates` first."""
    return Started(site.launcher.start(launch))


@router.get("/runs/{run_id}")
def get_run(run: TheRun) -> Run:
    return run


@router.post("/runs/{run_id}/cancel", status_code=204)
def cancel_run(site: TheSite, run: TheRun) -> None:
    runs.cancel(site.database, run)


@router.post("/runs/{run_id}/resume", status_code=204)
def resume_run(site: TheSite, run: TheRun, max_cost: Annotated[Cap, Body(embed=True)] = None) -> None:
    """Under the run's own cap, unless another is given."""
    site.launcher.resume(run, max_cost)


@router.get("/runs/{run_id}/report")
def get_report(site: TheSite, run: TheRun) -> Report:
    """As `amr scan --format json` prints it."""
    if report := site.report(run):
        return report
    raise HTTPException(404, f"run {run.id} has no report")


@router.get("/runs/{run_id}/timeline")
def get_timeline(site: TheSite, run: TheRun) -> Timeline:
    return load_timeline(site.database, run)


@router.get("/runs/{run_id}/calls")
def get_calls(site: TheSite, run: TheRun, after: AfterRow = 0) -> list[CallSummary]:
    """The model calls whose id is above `after`."""
    return list_calls(site.database, run.id, after=after)


@router.get("/calls/{call_id}")
def get_transcript(site: TheSite, call_id: RowId) -> Transcript:
    if texts := transcript(site.database, call_id):
        return Transcript(*texts)
    raise HTTPException(404, f"no call {call_id}")


@router.get("/runs/{run_id}/candidates")
def list_candidates(site: TheSite, run: TheRun, filters: Annotated[Filters, Query()]) -> Page:
    """In rank order."""
    return site.queue(run).page(filters)


@router.get("/runs/{run_id}/candidates/{finding_id}")
def get_candidate(site: TheSite, run: TheRun, finding_id: str) -> Reviewed:
    for candidate in site.queue(run).candidates([finding_id]):
        return Reviewed(candidate.finding, reviews.decision_on(site.database, run.root_key, finding_id))
    raise HTTPException(404, f"run {run.id} has no candidate {finding_id}")


@router.post("/runs/{run_id}/reviews", status_code=201)
def review(site: TheSite, run: TheRun, request: ReviewRequest) -> Batch:
    """Promotes or rejects all of the candidates, or none."""
    candidates = site.queue(run).candidates(request.ids)
    ids = [candidate.finding.id for candidate in candidates]
    if missing := set(request.ids) - set(ids):
        raise HTTPException(404, f"run {run.id} has no candidate {min(missing)}")
    return Batch(reviews.decide(site.database, candidates, request.decision, request.reason), ids)


@router.post("/reviews/{batch}/undo")
def undo(site: TheSite, batch: RowId) -> Batch:
    return Batch(batch, reviews.undo(site.database, batch))
