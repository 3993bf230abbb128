"""`amr reproduce`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from amr.cli.options import config_flag, one_model_flags, sandbox_path_flag
from amr.cli.output import listing_format_flag, print_json_lines

if TYPE_CHECKING:
    from amr.records.lanes import Reproduction

_NOT_REPRODUCED = 3


@click.command("reproduce")
@click.argument("name", metavar="FINDING")
@click.option("--run", "run_name", metavar="RUN", help="By default, the newest run that has the finding.")
@config_flag
@one_model_flags
@sandbox_path_flag
@click.option("--dry-run", is_flag=True, help="Estimate calls, tokens and cost, and run nothing.")
@listing_format_flag
def command(
    name: str, run_name: str | None, dry_run: bool, format_name: str, model: str, **flags: Any
) -> int:
    """Have a model write a check for FINDING, and run it on the project's code in a sandbox.

    Exits 0 if the finding is reproduced, 1 if it could not run, and 3 if not. A failure dismisses nothing.
    """
    from amr.cli.dry_run import write_dry_run
    from amr.cli.reporting import stopping_on_signals
    from amr.reproducing import Reproducer

    with stopping_on_signals():
        reproducer = Reproducer(name, run_name, map_model=model, **flags)
        if dry_run:
            write_dry_run(reproducer.forecast(), format_name, sys.stdout)
            return 0
        result = reproducer.run()
    if format_name == "json":
        print_json_lines([result])
    else:
        _print(result)
    return 0 if result.reproduced else _NOT_REPRODUCED


def _print(result: Reproduction) -> None:
    from amr.report.escaping import visible_code

    lines = []
    for number, attempt in enumerate(result.attempts, 1):
        lines.append(f"Attempt {number}: {attempt.problem or 'reproduced'}")
        parts = {attempt.runner: attempt.program, "attack": attempt.attack, "benign": attempt.benign}
        for label, text in (parts | {"result": attempt.output}).items():
            lines += [f"  {label}:", *(f"    {line}" for line in text.rstrip().split("\n"))]
        lines.append("")
    verdict = "is reproduced" if result.reproduced else "is not reproduced, and stands as it was"
    lines.append(f"{result.finding_id} {verdict}: {result.reason}.")
    click.echo("\n".join(map(visible_code, lines)))
