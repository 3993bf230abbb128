"""`amr retriage`."""

import os
from typing import Any

import click

from amr.cli.options import (
    batch_size_flag,
    gate_flags,
    model_flags,
    report_flags,
    run_flags,
    scan_options,
    target_flags,
)


@click.command("retriage")
@click.argument("source", metavar="FILE")
@target_flags
@batch_size_flag
@model_flags
@gate_flags
@report_flags
@run_flags
def command(
    source: str,
    format_name: str,
    output: str | None,
    run_id: str | None,
    dry_run: bool,
    exit_zero: bool,
    **flags: Any,
) -> int:
    """Judge the results in FILE again, against the code in PATH.

    FILE is an amr JSON report, SARIF from any tool, a run's id, or the word `promoted`. Each result comes
    back kept, dismissed, uncertain or unlocatable. The report and exit codes are those of `amr scan`.
    """
    from amr.cli.reporting import scan_and_report

    # As with profiles, a file in the scanned tree cannot stand in for the keyword.
    if source != "promoted" and os.path.lexists(source):
        source = os.path.abspath(source)
    if not source:
        raise click.UsageError("FILE is empty")
    return scan_and_report(
        scan_options(retriage=source, **flags), format_name, output, run_id, dry_run, exit_zero
    )
