"""`amr runs`."""

import time
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from amr.cli.options import AMOUNT
from amr.cli.output import listing_format_flag, print_json_lines, print_table

if TYPE_CHECKING:
    from amr.store.database import Database
    from amr.store.runs import Run


@click.group("runs")
def command() -> None:
    """List, read and remove stored runs."""


def _root_key(path: str | None) -> str | None:
    from pathlib import Path

    from amr.store.home import root_key

    return root_key(Path(path).resolve()) if path else None


def _record(database: Database, run: Run) -> dict[str, object]:
    from amr.store.ledger import spend_of

    fields = {name: value for name, value in asdict(run).items() if name not in ("options", "root_key")}
    return {**fields, "model": run.options.map_model, **asdict(spend_of(database, run.id))}


def _when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment))


def _state(run: Run) -> str:
    if run.kind == "dry-run" and run.status == "finished":
        return "dry run"
    if run.kind == "author" and run.status == "finished":
        return "wrote selectors"
    return "incomplete" if run.status == "finished" and not run.complete else run.status


@command.command("list")
@click.argument("path", required=False)
@click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True)
@listing_format_flag
def list_(path: str | None, limit: int, format_name: str) -> None:
    """List runs, newest first: all of them, or those of PATH."""
    from amr.report.wording import dollars
    from amr.store.database import Database
    from amr.store.ledger import spend_of
    from amr.store.runs import list_runs

    database = Database()
    runs = list_runs(database, _root_key(path), limit)
    if format_name == "json":
        print_json_lines([[_record(database, run) for run in runs]])
        return
    rows = [
        (
            run.id,
            _when(run.started),
            _state(run),
            run.findings,
            dollars(spend_of(database, run.id).cost_usd),
            run.root,
        )
        for run in runs
    ]
    print_table(("run", "started", "state", "findings", "cost", "root"), rows, empty="No runs yet.")


@command.command("show")
@click.argument("name", metavar="RUN")
@listing_format_flag
def show(name: str, format_name: str) -> None:
    """Show a run's timeline, steps and model calls. `amr replay` shows its report."""
    from amr.report.escaping import visible_prose
    from amr.report.wording import dollars
    from amr.store.database import Database
    from amr.store.ledger import list_calls
    from amr.store.runs import events, find_run, steps

    database = Database()
    run = find_run(database, name)
    timeline, done, calls = events(database, run.id), steps(database, run.id), list_calls(database, run.id)
    if format_name == "json":
        print_json_lines(
            [{**_record(database, run), "events": timeline, "steps": done, "model_calls": calls}]
        )
        return
    click.echo(visible_prose(f"Run {run.id} of {run.root}: {_state(run)}. {run.error or ''}") + "\n")
    print_table(
        ("time", "event", "detail"), [(_when(event.at), event.kind, event.detail) for event in timeline]
    )
    counts = Counter((step.stage, step.status) for step in done)
    print_table(("stage", "status", "steps"), [(*key, count) for key, count in counts.items()])
    print_table(
        ("stage", "unit", "model", "status", "tokens in", "tokens out", "cost"),
        [
            (
                c.stage,
                c.unit,
                c.model,
                "reused" if c.reused else c.status,
                c.input_tokens,
                c.output_tokens,
                dollars(c.cost_usd),
            )
            for c in calls
        ],
    )


@command.command("prune")
@click.argument("path", required=False)
@click.option(
    "--keep", type=click.IntRange(min=0), default=10, show_default=True, help="Runs to keep a root."
)
@click.option("--older-than", type=AMOUNT, default=0, metavar="DAYS", help="Spare runs newer than this.")
def prune(path: str | None, keep: int, older_than: float) -> None:
    """Remove old runs: of every root, or of PATH. Reviews and promoted findings stay."""
    from amr.report.wording import counted
    from amr.store import runs
    from amr.store.database import Database

    click.echo(f"Removed {counted(len(runs.prune(Database(), keep, older_than, _root_key(path))), 'run')}.")
