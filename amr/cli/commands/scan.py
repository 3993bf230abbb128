"""`amr scan`."""

from typing import Any

import click

from amr.cli.options import (
    lane_flags,
    model_flags,
    plan_flags,
    report_flags,
    review_flags,
    run_flags,
    scan_options,
    target_flags,
)


@click.command("scan")
@target_flags
@plan_flags
@model_flags
@lane_flags
@review_flags
@report_flags
@run_flags
@click.option("--incremental", is_flag=True, help="Reuse earlier runs' work on code that has not changed.")
def command(
    format_name: str, output: str | None, run_id: str | None, dry_run: bool, exit_zero: bool, **flags: Any
) -> int:
    """Scan PATH and report findings and coverage.

    Exits 0 if clean, 1 if it could not run, 2 on a finding at the threshold, 3 if incomplete.
    """
    from amr.cli.reporting import scan_and_report

    return scan_and_report(scan_options(**flags), format_name, output, run_id, dry_run, exit_zero)
