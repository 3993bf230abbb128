"""`amr cancel`."""

import click


@click.command("cancel")
@click.argument("name", metavar="RUN")
def command(name: str) -> None:
    """Stop a running scan. It writes a partial report, marked incomplete."""
    from amr.store.database import Database
    from amr.store.runs import cancel, find_run

    database = Database()
    run = find_run(database, name)
    cancel(database, run)
    click.echo(f"Stopping {run.id}. `amr resume {run.id}` goes on with it.")
