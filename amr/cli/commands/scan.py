"""`amr scan`."""

import sys
from typing import Any

import click

from amr.cli.options import plan_flags, scan_options, target_flags


@click.command("scan")
@target_flags
@plan_flags
@click.option("--format", "format_name", type=click.Choice(["json"]), default="json")
@click.option("--severity-threshold", type=click.Choice(["P0", "P1", "P2"]), default="P1", show_default=True)
def command(format_name: str, **flags: Any) -> int:
    """Scan PATH and report findings and coverage."""
    from amr.gate import gate
    from amr.pipeline import scan
    from amr.report.formats import write_report

    options = scan_options(**flags)
    report = scan(options)
    write_report(report, format_name, options.severity_threshold, sys.stdout)
    return gate(report, options.severity_threshold)
