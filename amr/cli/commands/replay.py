"""`amr replay`."""

import click

from amr.cli.options import report_flags


@click.command("replay")
@click.argument("name", metavar="RUN")
@report_flags
def command(name: str, format_name: str, output: str | None) -> int:
    """Rebuild a run's report from its stored responses, with no provider and no checkout."""
    from amr.cli.reporting import run_and_report
    from amr.replay import replay
    from amr.store.database import Database
    from amr.store.runs import find_run

    database = Database()
    run = find_run(database, name)
    return run_and_report(
        lambda _: replay(database, run), run.options.severity_threshold, format_name, output
    )
