"""`amr resume`."""

from dataclasses import replace

import click

from amr.cli.options import max_cost_flag, report_flags


@click.command("resume")
@click.argument("name", metavar="RUN")
@max_cost_flag
@report_flags
def command(name: str, max_cost: float | None, format_name: str, output: str | None) -> int:
    """Go on with a stopped or incomplete run, repeating no finished model call."""
    from amr.cli.reporting import run_and_report
    from amr.pipeline import resume
    from amr.store.database import Database
    from amr.store.runs import find_run

    run = find_run(Database(), name)
    options = run.options if max_cost is None else replace(run.options, max_cost=max_cost)
    return run_and_report(
        lambda progress: resume(run, options, progress), options.severity_threshold, format_name, output
    )
