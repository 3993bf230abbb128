"""`amr plan`."""

from typing import Any

import click

from amr.cli.options import plan_flags, scan_options, target_flags
from amr.cli.output import print_json_lines, warn_of_gaps


@click.command("plan")
@target_flags
@plan_flags
@click.option("--format", "format_name", type=click.Choice(["json"]), default="json")
def command(format_name: str, **flags: Any) -> None:
    """Show the shards that a scan of PATH would judge."""
    from amr.analysis import analyse, open_target

    options = scan_options(**flags)
    with open_target(options) as target:
        analysis = analyse(target.snapshot, target.catalog, target.executor, options)
    shards = [
        {"id": s.id, "tokens": s.tokens, "signals": [x.public() for x in s.signals], "excerpts": s.excerpts}
        for s in analysis.plan.shards
    ]
    print_json_lines([{"tokens": analysis.plan.tokens, "shards": shards, "deferred": analysis.plan.deferred}])
    warn_of_gaps(target.gaps + analysis.gaps)
