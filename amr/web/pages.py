"""The HTML pages, and the fragments that they load on demand."""

from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from amr.errors import AmrError
from amr.records.dry_run import DryRun
from amr.store.ledger import list_calls, spend_of
from amr.store.runs import Run, list_runs, step_output
from amr.store.sources import stored_lines
from amr.web import api, pictures
from amr.web.excerpts import Excerpts
from amr.web.launcher import is_unfinished
from amr.web.rendering import VIEWS, render, script, style_sheet
from amr.web.site import Site, TheRun, TheSite
from amr.web.timeline import load_timeline
from amr.web.transcript import turns

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)

_LISTED_RUNS = 200
_CALLS_A_PAGE = 200
# Pages name these files with a hash of their content.
_CACHED = {"cache-control": "private, max-age=86400"}


@router.get("/app.css")
async def styles() -> Response:
    return Response(style_sheet(), media_type="text/css", headers=_CACHED)


@router.get("/app.js")
async def scripts() -> Response:
    return Response(script(), media_type="text/javascript", headers=_CACHED)


@router.get("/")
def runs_page(site: TheSite) -> str:
    return render("runs.html", runs=list_runs(site.database, limit=_LISTED_RUNS), limit=_LISTED_RUNS)


@router.get("/launch")
def launch_page(site: TheSite) -> str:
    earlier = [run for run in list_runs(site.database, limit=_LISTED_RUNS) if run.findings]
    return render("launch.html", allowance=site.launcher.allowance, earlier=earlier)


@router.get("/runs/{run_id}")
def run_page(site: TheSite, run: TheRun) -> str:
    return view_page(site, run, "timeline" if run.findings is None or run.status == "running" else "queue")


@router.get("/runs/{run_id}/{view}")
def view_page(site: TheSite, run: TheRun, view: str, after: api.AfterRow = 0) -> str:
    if view not in VIEWS:
        raise HTTPException(404, "There is no such view.")
    return render(
        "run.html",
        run=run,
        view=view,
        unfinished=is_unfinished(site.database, run),
        spend=spend_of(site.database, run.id),
        server_cap=site.launcher.allowance.max_cost,
        resume_problem=_resume_problem(site, run),
        **_view_context(site, run, view, after),
    )


@router.get("/runs/{run_id}/candidates/{finding_id}")
def candidate_fragment(site: TheSite, run: TheRun, finding_id: str) -> str:
    reviewed = api.get_candidate(site, run, finding_id)
    finding = reviewed.finding
    units = dict.fromkeys((finding.shard_id, finding.id))
    return render(
        "candidate.html",
        finding=finding,
        decision=reviewed.decision,
        suppression=site.queue(run).suppression(finding.id),
        excerpts=Excerpts(partial(stored_lines, site.database, run.id)),
        calls=[call for unit in units for call in list_calls(site.database, run.id, unit)],
        base=f"/runs/{run.id}/queue",
    )


@router.get("/estimates/{run_id}")
def estimate_fragment(site: TheSite, run: TheRun) -> str:
    if estimate := step_output(site.database, run.id, "estimate", DryRun):
        return render("estimate.html", estimate=estimate)
    raise HTTPException(404, f"run {run.id} has no estimate")


@router.get("/calls/{call_id}")
def transcript_fragment(site: TheSite, call_id: api.RowId) -> str:
    texts = api.get_transcript(site, call_id)
    return render("transcript.html", turns=turns(texts.request, texts.response))


def _view_context(site: Site, run: Run, view: str, after: int) -> dict[str, Any]:
    database = site.database
    if view == "queue":
        return {"facets": site.facets(run)}
    if view == "timeline":
        calls = list_calls(database, run.id, after=after)
        return {
            "timeline": load_timeline(database, run),
            "estimate": step_output(database, run.id, "estimate", DryRun),
            "calls": calls[:_CALLS_A_PAGE],
            "more_calls": len(calls) > _CALLS_A_PAGE,
        }
    if view == "history":
        return {"history": pictures.history(database, run)}
    report = site.report(run)
    if view == "chains":
        return {"graphs": pictures.attack_graphs(report) if report else []}
    return {"report": report, "files": pictures.file_states(database, report) if report else []}


def _resume_problem(site: Site, run: Run) -> str:
    try:
        site.launcher.check_allowed(run)
    except AmrError as error:
        return error.message
    return ""
