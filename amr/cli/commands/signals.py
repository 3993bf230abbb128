"""`amr signals`."""

from typing import Any

import click

from amr.cli.options import scan_options, target_flags
from amr.cli.output import print_json_lines, warn_of_gaps


@click.command("signals")
@target_flags
def command(**flags: Any) -> None:
    """Print every selector match in PATH as JSON Lines."""
    from amr.analysis import analyse, open_target

    options = scan_options(**flags)
    with open_target(options) as target:
        analysis = analyse(target.snapshot, target.catalog, target.executor, options)
    print_json_lines(signal.public() for signal in analysis.signals)
    warn_of_gaps(target.gaps + analysis.gaps)
