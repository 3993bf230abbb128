"""`amr selectors author`."""

import sys
from pathlib import Path
from typing import Any

import click

from amr.cli.options import depth_flag, one_model_flags, scan_options, target_flags
from amr.cli.output import listing_format_flag, print_json_lines, print_table

_INCOMPLETE = 3


@click.command("author")
@target_flags
@click.option(
    "-o", "--output", "folder", required=True, metavar="DIR", type=Path, help="Save the packs in this folder."
)
@depth_flag
@one_model_flags
@click.option("--dry-run", is_flag=True, help="Estimate calls, tokens and cost, and call nothing.")
@listing_format_flag
def author(folder: Path, dry_run: bool, format_name: str, model: str, **flags: Any) -> int:
    """Have a model write selectors for the code in PATH, and save those that pass the checks.

    `amr scan --selectors DIR` then runs them with no model. Exits 3 if a model call failed.
    """
    from amr import authoring
    from amr.cli.dry_run import write_dry_run
    from amr.cli.progress import showing_progress
    from amr.cli.reporting import stopping_on_signals
    from amr.report.escaping import visible
    from amr.report.wording import dollars

    with stopping_on_signals(), showing_progress() as progress:
        result = authoring.author(scan_options(map_model=model, **flags), folder, dry_run, progress)
    if not isinstance(result, authoring.Authored):
        write_dry_run(result, format_name, sys.stdout)
        return 0
    if format_name == "json":
        print_json_lines([result])
    else:
        rows = [
            (p.id, p.signals, f"rejected: {p.rejection}" if p.rejection else "saved") for p in result.probes
        ]
        print_table(("probe", "new signals", "result"), rows, empty="The model proposed nothing.")
        lines = [f"Wrote {path}" for path in result.packs] or ["No pack was written."]
        lines += [f"Incomplete ({gap.kind}): {gap.detail}" for gap in result.gaps]
        click.echo(
            "\n".join(map(visible, [*lines, f"Run {result.run_id}. Cost: {dollars(result.cost_usd)}."]))
        )
    return _INCOMPLETE if result.gaps else 0
