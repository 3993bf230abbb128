"""`amr scan`."""

from typing import Any

import click

from amr.cli.options import model_flags, plan_flags, report_flags, review_flags, scan_options, target_flags


@click.command("scan")
@target_flags
@plan_flags
@model_flags
@review_flags
@report_flags
@click.option("--incremental", is_flag=True, help="Reuse earlier runs' work on code that has not changed.")
@click.option("--run-id", metavar="ID", help="Store the run under this name.")
def command(format_name: str, output: str | None, run_id: str | None, **flags: Any) -> int:
    """Scan PATH and report findings and coverage.

    Exits 0 if clean, 1 if it could not run, 2 on a finding at the threshold, 3 if incomplete.
    """
    from amr.cli.reporting import run_and_report
    from amr.pipeline import scan

    options = scan_options(**flags)
    return run_and_report(
        lambda progress: scan(options, progress, run_id), options.severity_threshold, format_name, output
    )
