"""`--format html`: the review page's views in one read-only file."""

import base64
import hashlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from markupsafe import Markup

from amr.gate import gate
from amr.records.findings import Severity
from amr.records.report import Report
from amr.review.queue import Filters, Queue
from amr.store.candidates import suppression_reasons
from amr.store.database import Database
from amr.store.home import root_key
from amr.store.ledger import CallSummary, list_calls, transcript
from amr.store.reviews import decisions_for
from amr.store.runs import find_run
from amr.store.sources import stored_lines
from amr.web import pictures
from amr.web.excerpts import Excerpts
from amr.web.rendering import render, script, style_sheet
from amr.web.timeline import load_timeline
from amr.web.transcript import turns

_TRANSCRIPT_CHARACTERS = 2_000_000
_CANDIDATES_WITH_WIDE_CODE = 200


def write(report: Report, threshold: Severity, stream: TextIO) -> None:
    with closing(Database()) as database:
        stream.write(_page(database, report, threshold) + "\n")


def _page(database: Database, report: Report, threshold: Severity) -> str:
    key, findings = root_key(Path(report.repo_root)), report.candidates
    queue = Queue.of(database, key, findings, report.suppressed)
    entries = queue.page(Filters(limit=len(findings) + 1)).candidates
    return render(
        "export.html",
        offline=True,
        report=report,
        threshold=threshold,
        exit_code=gate(report, threshold),
        facets=queue.facets(),
        decisions=decisions_for(database, key),
        entries=[asdict(entry) for entry in entries],
        findings=findings,
        suppressions=suppression_reasons(report.suppressed),
        wide_excerpts=Excerpts(partial(stored_lines, database, report.run_id)),
        wide_candidates=_CANDIDATES_WITH_WIDE_CODE,
        narrow_excerpts=Excerpts(),
        graphs=pictures.attack_graphs(report),
        style_sheet=Markup(style_sheet()),
        script=Markup(script()),
        policy=(
            f"default-src 'none'; script-src {_hash(script())}; style-src {_hash(style_sheet())}; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
        **_from_store(database, report),
    )


def _from_store(database: Database, report: Report) -> dict[str, Any]:
    """What a report does not hold. One team's part gets none of it, since it is about all the code."""
    if report.part or not database.value("SELECT 1 FROM runs WHERE id = ?", report.run_id):
        return {"run": None, "timeline": None, "history": [], "files": []}
    run = find_run(database, report.run_id)
    calls = list_calls(database, run.id)
    return {
        "run": run,
        "timeline": load_timeline(database, run),
        "calls": calls,
        "transcripts": _transcripts(database, calls),
        "history": pictures.history(database, run),
        "files": pictures.file_states(database, report),
    }


def _transcripts(database: Database, calls: Sequence[CallSummary]) -> dict[int, list[tuple[str, str]]]:
    found, room = {}, _TRANSCRIPT_CHARACTERS
    for call in calls:
        if texts := transcript(database, call.id):
            room -= sum(map(len, texts))
            if room < 0:
                break
            found[call.id] = turns(*texts)
    return found


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
