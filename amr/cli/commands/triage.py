"""`amr triage`."""

import sys
from typing import TYPE_CHECKING, Any, Literal

import click

from amr.cli.output import listing_format_flag, print_json_lines, print_table

if TYPE_CHECKING:
    from amr.store.database import Database
    from amr.store.runs import Run

_run_flag = click.option("--run", "run_name", metavar="RUN", help="By default, the newest run that fits.")
_reason_flag = click.option("--reason", "-m", required=True, help="Why, for whoever reads this later.")
_ids_argument = click.argument("names", nargs=-1, required=True, metavar="FINDING...")


@click.group("triage")
def command() -> None:
    """Review candidates: promote them to findings, or reject them."""


def _chosen_run(database: Database, path: str | None, run_name: str | None) -> Run:
    from amr.errors import StoreError
    from amr.store.home import root_key
    from amr.store.runs import find_run, list_runs
    from amr.walk.walker import root_of

    if run_name:
        return find_run(database, run_name)
    for run in list_runs(database, root_key(root_of([path])) if path else None):
        if run.findings is not None:
            return run
    raise StoreError(f"no finished scan{f' of {path}' if path else ''}", "Run `amr scan` first.")


@command.command("list")
@click.argument("path", required=False)
@_run_flag
@click.option("--state", "review", type=click.Choice(["open", "promoted", "rejected", "suppressed"]))
@click.option("--severity", type=click.Choice(["P0", "P1", "P2"]))
@click.option("--verdict", type=click.Choice(["confirmed", "likely", "uncertain"]))
@click.option("--status", type=click.Choice(["new", "known", "carried"]))
@click.option("--class", "weakness", metavar="CLASS", help="Such as sql-injection.")
@click.option("--lane", metavar="LANE")
@click.option("--project", metavar="FOLDER", help="The repository's root is `.`.")
@click.option("--owner", metavar="OWNER", help="As CODEOWNERS writes it.")
@click.option("--search", metavar="TEXT", help="Part of a file's path, a title or an id.")
@listing_format_flag
def list_(path: str | None, run_name: str | None, format_name: str, **wanted: Any) -> None:
    """List the candidates of the newest run, or of PATH's, that match every filter."""
    from dataclasses import asdict

    from amr.review.queue import Filters, Queue
    from amr.store.database import Database
    from amr.store.reviews import decisions_for, promoted

    database = Database()
    run = _chosen_run(database, path, run_name)
    decisions = decisions_for(database, run.root_key)
    filters = Filters(limit=sys.maxsize, **{name: value for name, value in wanted.items() if value})
    queue = Queue(database, run.id, run.root_key)
    if filters.review == "promoted":
        # A promoted finding outlives the runs that reported it.
        queue = Queue.of(database, run.root_key, [kept.finding for kept in promoted(database, run.root_key)])
    page = queue.page(filters)
    by_id = {c.finding.id: c.finding for c in queue.candidates([entry.id for entry in page.candidates])}
    entries = [
        (by_id[e.id], e.review, decisions[e.id].reason if e.review in ("promoted", "rejected") else "")
        for e in page.candidates
    ]
    if format_name == "json":
        print_json_lines(
            [[{**asdict(f), "state": review, "reason": reason} for f, review, reason in entries]]
        )
        return
    rows = [
        (f.id, f.severity, f.verdict, f.title, f"{f.file}:{f.line_range[0]}", review, reason)
        for f, review, reason in entries
    ]
    print_table(
        ("id", "severity", "verdict", "title", "place", "state", "reason"), rows, empty="No candidates."
    )


def _decide(
    names: tuple[str, ...], run_name: str | None, decision: Literal["promoted", "rejected"], reason: str
) -> None:
    from amr.store.candidates import find_candidate
    from amr.store.database import Database
    from amr.store.reviews import decide
    from amr.store.runs import find_run

    database = Database()
    run_id = find_run(database, run_name).id if run_name else None
    candidates = [find_candidate(database, name, run_id) for name in names]
    decide(database, candidates, decision, reason)
    for candidate in candidates:
        click.echo(f"{candidate.finding.id} {decision}")


@command.command("promote")
@_ids_argument
@_reason_flag
@_run_flag
def promote(names: tuple[str, ...], reason: str, run_name: str | None) -> None:
    """Keep candidates as findings, with a copy of all that led to them."""
    _decide(names, run_name, "promoted", reason)


@command.command("reject")
@_ids_argument
@_reason_flag
@_run_flag
def reject(names: tuple[str, ...], reason: str, run_name: str | None) -> None:
    """Set candidates aside in later scans, until their code changes."""
    _decide(names, run_name, "rejected", reason)


@command.command("undo")
def undo() -> None:
    """Take back the last promote or reject."""
    from amr.store import reviews
    from amr.store.database import Database

    for finding_id in reviews.undo(Database()):
        click.echo(f"{finding_id} undone")


@command.command("export")
@click.argument("path", required=False)
@_run_flag
@click.option("-o", "--output", metavar="FILE", help="Write them here, not to stdout.")
def export(path: str | None, run_name: str | None, output: str | None) -> None:
    """Write a root's decisions for `amr scan --decisions`, with those that its last scan was given."""
    from pathlib import Path

    from amr.cli.reporting import opened_output
    from amr.review.decisions import dump_decisions, read_decisions
    from amr.store.database import Database
    from amr.store.reviews import decisions_for

    database = Database()
    run = _chosen_run(database, path, run_name)
    given = run.options.decisions
    decisions = read_decisions(Path(given)) if given and Path(given).exists() else {}
    text = dump_decisions((decisions | decisions_for(database, run.root_key)).values()).decode()
    with opened_output(output) as stream:
        stream.write(text)
